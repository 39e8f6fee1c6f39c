import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { SKILL, SKILL_FILE } from "../../lib/setup/install/skill.ts";
import { beforeCommand, failed, passed, prompt, sessionStart } from "../support/events.ts";
import { STRIPE } from "../support/lessons.ts";
import { jsonLines, test } from "../support/sandbox.ts";

const STALE = "error: the lock file is not up to date";
const GLOB = "zsh: no matches found: .[dev]";
const BOTH = ["auto-recall", "memory-capture"];
const idIn = (said) => /^Stored (\w+)/m.exec(said)[1];

test("two clones settle their different fixes for one error", (box) => {
  box.hardwon("init");
  box.commit();
  box.git("clone", "-q", ".", "../clone");
  const harmful = idIn(
    box.output("hardwon", ["add", `MUST-CHECK: ${STALE} => delete the lock file`], {
      cwd: "../clone",
    }),
  );
  box.output("hardwon", ["edit", harmful, "--date", "2026-01-01"], { cwd: "../clone" });
  box.sh("git add -A; git -c user.name=teammate commit -qm 'Note the lock'", { cwd: "../clone" });
  const right = idIn(box.hardwon("add", `${STALE} => run pnpm install`));
  box.commit();
  box.git("pull", "-q", "--no-rebase", "../clone", "main");

  const { context } = box.hook(BOTH, failed("pnpm ci", STALE));
  assert.match(
    context,
    new RegExp(`run pnpm install[^]*delete the lock[^]*${right} and ${harmful} differ`),
  );
  assert.match(box.hardwon("diff", "HEAD^1"), /Different fixes for one error \(1\)/);
  assert.match(box.hardwon("show", harmful), /commit \w{12} by teammate, .*Note the lock/);
  assert.match(
    box.hardwon("add", `${STALE} => pass --force`),
    new RegExp(`same error as ${right}[^]*hardwon forget ${right}`),
  );
  box.hardwon("forget", box.recall("force")[0].id);

  const [{ kind, command }] = jsonLines(box.hardwon("review", "--json"));
  assert.equal(kind, "different fixes");
  box.sh(command);
  assert.match(
    box.hardwon("diff", "HEAD"),
    new RegExp(`delete the lock file.*\n  - Reason: ${right} has the right fix`),
  );
  assert.deepEqual(
    [box.hardwon("review", "--json"), box.filesWith("teammate", box.path(".lavra"))],
    ["", []],
  );

  box.hook(BOTH, passed("pnpm ci"));
  box.hardwon("rules", right, "--on-command", "rm");
  for (const line of ["rm a", "rm b", "rm b"]) box.hook(BOTH, beforeCommand(line));
  const { heeded, overridden, passed: gotPast } =
    JSON.parse(box.hardwon("stats", "--json")).outcomes;
  assert.deepEqual([heeded, overridden, gotPast], [1, 1, 1]);
});

test("a personal lesson follows its user into every project, and into no project's files", (box) => {
  const id = idIn(
    box.hardwon("add", "--personal", "no matches found => zsh needs quotes around brackets"),
  );
  box.hardwon("add", "--personal", "rtk has no bun", "--on-command", "rtk bun", "--level", "deny");
  assert.match(
    box.hook(BOTH, failed("pip install .[dev]", GLOB)).context,
    /^The user's personal lessons[^]*zsh needs quotes.*personal/,
  );
  box.hook(BOTH, sessionStart());
  assert.equal(box.git("status", "--porcelain", "--ignored"), "");

  box.seed(STRIPE);
  box.commit();
  box.settings({ refuseCalls: false, disabledHooks: ["auto-recall"] });
  assert.match(box.hook(BOTH, beforeCommand("rtk bun test")).block, /rtk has no bun/);
  box.settings({});
  assert.match(
    box.hook(BOTH, prompt("zsh brackets and Stripe webhooks", { session_id: "s2" })).context,
    /Stripe[^]*zsh/,
  );
  assert.doesNotMatch(box.hardwon("export") + box.hardwon("diff", "HEAD"), /zsh|rtk/);

  const edited = idIn(box.hardwon("add", "--replaces", id, "no matches found => quote it in zsh"));
  assert.match(box.hardwon("show", edited), /quote it in zsh\n +\w+ \| personal/);
  box.hardwon("forget", edited);
  assert.deepEqual([box.recall("zsh"), box.filesWith("zsh", box.project)], [[], []]);
  box.hardwon("restore", edited);
  assert.equal(box.recall("zsh")[0].personal, true);
});

test("the ask offers a personal lesson for an error of other projects too", (box) => {
  box.seed();
  box.git("init", "-q", "../other");
  box.output("hardwon", ["init"], { cwd: "../other" });
  const ask = (more) => box.hook(BOTH, failed("pip install .[dev]", GLOB, more)).context;
  assert.match(
    ask({ cwd: box.path("../other"), session_id: "s0" }),
    /^(?![^]*--personal)[^]*LEARNED/,
  );
  assert.match(ask(), /other projects too.*--personal/);
});

test("sections of one file are imported, listed and taken back", (box) => {
  box.write(
    "AGENTS.md",
    "# Shop\n\n## Gotchas\n\n- Refunds are sent in cents only\n\n## 🧪 Testing\n\n- The suite needs a fresh database\n",
  );
  for (const heading of ["gotchas", "## Testing", "Gotchas"]) {
    box.hardwon("import", "AGENTS.md", "--section", heading);
  }
  box.hardwon("add", STRIPE);
  assert.equal(box.recall("--document", "AGENTS.md").length, 2);
  assert.match(
    box.refusal(["import", "AGENTS.md", "--section", "Style"]),
    /no heading is "Style".*"Gotchas"/,
  );
  assert.equal(
    box.hardwon("forget", "--document", "./AGENTS.md", "--dry-run").match(/^Would retire/gm).length,
    2,
  );
  assert.equal(box.recall().length, 3);
  box.hardwon("forget", "--document", "AGENTS.md");
  assert.deepEqual(box.recalled(), [STRIPE]);
});

test("lessons under different headings are no duplicates", (box) => {
  const text =
    "Each takes a column, returns a new one, skips null values and is listed in the reference of the query language";
  box.seed(`String Functions\n${text}`, `Math Functions\n${text}`, `Date Functions: ${text}`);
  assert.equal(box.hardwon("review", "--json"), "");
});

test("install places one skill, which stays while an agent needs it, and its commands run as written", (box) => {
  const skills = () =>
    globSync(`.*/${SKILL_FILE}`, { cwd: box.home }).map((path) => path.split("/")[0]).sort();
  for (const agent of ["claude", "codex", "gemini"]) box.hardwon("install", "--agent", agent);
  assert.deepEqual(skills(), [".agents", ".claude"]);
  box.hardwon("uninstall", "--agent", "codex");
  assert.deepEqual(skills(), [".agents", ".claude"]);
  box.hardwon("uninstall", "--agent", "all");
  assert.deepEqual([skills(), box.has("../home/.agents")], [[], false]);
  box.hardwon("init");
  for (const [, commands] of SKILL.matchAll(/^```sh\n([^]*?)^```/gm)) box.sh(commands);
  assert.match(box.read("AGENTS.md"), /pip install/);
});

test("committed hooks beside a user's own pass doctor, and only the first of the two acts", (box) => {
  box.hardwon("init");
  box.hardwon("add", STRIPE);
  box.hardwon("install", "--scope", "project");
  box.hardwon("install");
  box.commit();
  assert.deepEqual(
    JSON.parse(box.hardwon("doctor", "--json")).findings.filter(({ level }) => level !== "ok"),
    [],
  );
  box.settings({ disabledMoments: ["session"] });
  const event = prompt("Stripe webhooks");
  const spoke = [["auto-recall", "--committed"], ["auto-recall"]].map((words) =>
    box.hook(words, event).context !== ""
  );
  assert.deepEqual(spoke, [true, false]);
});
