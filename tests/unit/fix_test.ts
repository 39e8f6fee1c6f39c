import assert from "node:assert/strict";
import { suggestRule } from "../../lib/failure/fix/suggest.ts";
import { advance } from "../../lib/failure/fix/track.ts";
import { isWorthAsking } from "../../lib/failure/fix/worth.ts";
import { readFailures } from "../../lib/failure/read.ts";
import { fixtureRows, table } from "../support/table.ts";

const ERROR = "error: the sheet is not baked";
const RED = "FAILED tests/test_cart.py::test_total - assert 3 == 4";
const UNDEFINED = "api/a.go:3:9: undefined: generated.X";
const EDIT = "edit";

/** A step is an edit, a command that passed, or a command and its error. */
function fixesIn(steps) {
  let open = [];
  return steps.flatMap((given) => {
    const [command, output] = [given].flat();
    const run = { command, output: output ?? "", outcome: output ? "failed" : "passed" };
    const step = given === EDIT
      ? { kind: "edit" }
      : { kind: "command", run, cwd: "/shop", failures: output ? readFailures(run) : [] };
    const next = advance(open, step, "/shop");
    open = next.open;
    return next.fixes;
  });
}

const changeOf = ({ changes, between, wasEdited }) =>
  [...changes, ...between.map((step) => `step ${step}`), ...wasEdited ? [EDIT] : []].join();

table("a fix", [
  [[["git push", ERROR], "git status"], []],
  [[["npm test", ERROR], "npm install"], []],
  [[["cargo build", ERROR], "cargo fmt"], []],
  [[["pnpm test", ERROR], "pnpm build"], []],
  [[["make", ERROR], "make clean"], []],
  [[["mise run lint", ERROR], "mise run test"], []],
  [[["pytest", RED], "pytest tests/test_tax.py", "pytest -k tax"], []],
  [[["git push", ERROR], "git status", "git pull --rebase", "git push"], [
    "step git pull --rebase",
  ]],
  [[["git push", ERROR], "git push -u origin b"], ["flags,arguments"]],
  [[["pytest -q", ERROR], "uv run pytest -q"], ["runner"]],
  [[["pytest", ERROR], "SHEET=1 pytest"], ["environment"]],
  [[["cargo build", ERROR], "cd tiler && cargo build"], ["folder"]],
  [[["pip install x", ERROR], "uv add x"], ["program"]],
  [[["fd sheet src", "zsh: command not found: fd"], "fdfind sheet src"], ["program"]],
  [[["go build", UNDEFINED], "make graphql", "go build"], ["step make graphql"]],
  [[["go build", UNDEFINED], "git stash", "go build"], ["step git stash,edit"]],
  [[["pytest tests/test_cart.py", RED], EDIT, "pytest"], ["arguments,edit"]],
  [[["git commit -m a", ERROR], "git commit -m b"], [""]],
  [[
    ["sed -i s/a/b/ c && pytest; go vet", `${RED}\n${UNDEFINED}`],
    "make gen && go vet",
    "DB=1 pytest",
  ], [
    "step make gen",
    "environment,step make gen",
  ]],
], (steps) => fixesIn(steps).map(changeOf));

const FIRST = { isRepeat: false, timesAsked: 0 };

table("worth a lesson", [
  [[["pytest", ERROR], "uv run pytest"], FIRST, true],
  [[["go build", UNDEFINED], "make graphql", "go build"], FIRST, true],
  [[["make", ERROR], ["make", ERROR], "make"], FIRST, true],
  [
    [
      ["grep -r a --include=*.ts", "(eval):1: no matches found: --include=*.ts"],
      "grep -r a --include='*.ts'",
    ],
    FIRST,
    true,
  ],
  [[["make", ERROR], "make"], FIRST, false],
  [[["mytool build --stat src", "unknown flag --stat"], "mytool build src"], FIRST, true],
  [[["pytest", RED], EDIT, "pytest"], FIRST, false],
  [[["pytest", RED], EDIT, "pytest"], { isRepeat: true, timesAsked: 1 }, true],
  [[["pytest", ERROR], "uv run pytest"], { isRepeat: false, timesAsked: 1 }, false],
  [[["pytest", ERROR], "uv run pytest"], { isRepeat: true, timesAsked: 2 }, false],
  [[["ls src/a", "ls: src/a: No such file or directory"], "ls -l src/a"], FIRST, false],
  [
    [["git rebase main", "CONFLICT (content): Merge conflict in a"], "git rebase --continue"],
    FIRST,
    false,
  ],
], (steps, precedent) => {
  const [fix, ...more] = fixesIn(steps);
  assert.deepEqual(more, []);
  return isWorthAsking(fix, precedent);
});

Deno.test("each sample's fix is worth a lesson", () => {
  const samples = fixtureRows("errors.jsonl").filter((row) => row.fixed_command);
  const missed = samples.filter(({ command, output, fixed_command }) =>
    !fixesIn([[command, output], fixed_command]).some((fix) => isWorthAsking(fix, FIRST))
  );
  assert.deepEqual([samples.length, missed.map(({ tool }) => tool)], [29, []]);
});

table("the rule to offer", [
  ["rtk bun run test", "error: unrecognized subcommand 'bun'", "bun run test", {
    pattern: "rtk bun",
  }],
  ["gh pr diff 88 --stat", "unknown flag: --stat", "gh pr diff 88 --name-only", {
    pattern: "gh pr diff --stat",
  }],
  ["cat -A a.txt", "cat: illegal option -- A", "cat -v a.txt", { pattern: "cat -A" }],
  ["gh pr view 4 --json checks", 'Unknown JSON field: "checks"', "gh pr view 4 --json state", {
    pattern: "gh pr view --json checks",
  }],
  ["pip install x", ERROR, "uv add x", { pattern: "pip install" }],
  ["python a.py", "zsh: command not found: python", "python3 a.py", { pattern: "python" }],
  ["pytest tests", ERROR, "uv run pytest tests", { pattern: "pytest", unless: "uv run" }],
  ["pytest -x", RED, "pytest", undefined],
  ["make", ERROR, "SHEET=1 make", undefined],
], (failed, error, passed) => suggestRule(fixesIn([[failed, error], passed])[0]));

Deno.test("an open failure keeps no secret", () => {
  const secret = "Zq7fake9LmXw3";
  const run = {
    command: `API_TOKEN=${secret} deploy --password ${secret} prod`,
    output: `error: token=${secret} is not valid`,
    outcome: "failed",
  };
  const { open } = advance(
    [],
    { kind: "command", run, cwd: "/shop", failures: readFailures(run) },
    "/shop",
  );
  assert.deepEqual([open.length, JSON.stringify(open).includes(secret)], [1, false]);
});
