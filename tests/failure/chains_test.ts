import { readFailures } from "../../lib/failure/read.ts";
import { fixtureRows, table } from "../support/table.ts";

// Lines that read and run at once.

const failuresOfRow = ({ command, output, exit }) =>
  readFailures({ command, output, outcome: exit === 0 ? "passed" : "failed" }).filter(({ cause }) =>
    cause.kind !== "look"
  );

for (const [kind, rows] of Map.groupBy(fixtureRows("chains.jsonl"), ({ kind }) => kind)) {
  table(
    `a chained line gives its own cause or none: ${kind}`,
    rows.map((row) => [row, row.cause ? [row.cause] : []]),
    (row) =>
      failuresOfRow(row).map(({ cause }) =>
        row.cause && cause.text.includes(row.cause) ? row.cause : cause.text
      ),
  );
}

const STALE = "Error: connect ECONNREFUSED\nTests: 2 failed\n";
const FRESH = "error: no sheet\n";
table(
  "what a read prints beside a failure is not its cause",
  [
    ["cat ci.log; make | tail", `${STALE}cc -o a a.o`, 0, []],
    ["cat ci.log; ./bake", STALE + FRESH, 1, []],
    ["./bake > out.log 2>&1; tail out.log", FRESH, 0, ["error error: no sheet"]],
    ["cat README.md; ./bake", "```text\nerror: no font\n```\n" + FRESH, 1, [
      "error error: no sheet",
    ]],
    ["grep -rn error src; ./bake", `src/a.md:3:error: no font\n${FRESH}`, 1, [
      "error error: no sheet",
    ]],
    ["git log --oneline; ./bake", `3fa9c1d fix error: no font\n${FRESH}`, 1, [
      "error error: no sheet",
    ]],
    ["cat a.md; bake; ls", "# A\nbash: bake: command not found\na.md", 0, [
      "error bash: bake: command not found",
    ]],
    ["./bake | tail; test -f a || echo 'ERROR: no file a'", "baked\nERROR: no file a", 0, []],
    ["./bake; grep sheet a.ts", "baked", 1, []],
    ["grep -q sheet a.ts", "", 1, []],
    ["diff a.txt b.txt", "1c1\n< error: no font\n---\n> error: no sheet", 1, []],
    ["ls dist", "ls: cannot access 'dist': No such file or directory", 2, [
      "look ls: cannot access 'dist': No such file or directory",
    ]],
    ["ls dist; ./bake", `ls: dist: No such file or directory\n${FRESH}`, 1, [
      "error error: no sheet",
    ]],
    ["cat -A a.ts", "cat: illegal option -- A", 1, ["error cat: illegal option -- A"]],
    ["gh pr diff 3 --stat", "unknown flag: --stat", 1, ["error unknown flag: --stat"]],
    ["cd api && cat a.ts", "bash: cd: api: No such file or directory", 1, [
      "error bash: cd: api: No such file or directory",
    ]],
  ],
  (command, output, exit) =>
    readFailures({ command, output, outcome: exit === 0 ? "passed" : "failed" }).map(({ cause }) =>
      `${cause.kind} ${cause.text}`
    ),
);
