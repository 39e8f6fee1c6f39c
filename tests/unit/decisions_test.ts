import assert from "node:assert/strict";
import { COMMANDS } from "../../cli/commands.ts";
import { dueCheckpoint } from "../../lib/checkpoint/due.ts";
import { listedAs } from "../../lib/command/call.ts";
import { PROGRAMS } from "../../lib/command/programs.ts";
import { readCommands } from "../../lib/command/read.ts";
import { canTake, workToOffer } from "../../lib/gates/ready_work.ts";
import { reconcile } from "../../lib/import/reconcile.ts";
import { areNearlyTheSame, wordSet } from "../../lib/lesson/likeness.ts";
import { ruleChangeOf } from "../../lib/own_commands/rule_change.ts";
import { changedBranches } from "../../lib/rules/branches.ts";
import { trendOf } from "../../lib/rules/compare.ts";
import { table } from "../support/table.ts";

// The small decisions of the hooks, each by itself.

const checkpoint = (id, more = {}) => ({
  id,
  time: 1,
  owner: "lead",
  root: "/shop",
  branch: "main",
  isTaken: false,
  ...more,
});
const reader = (more) => ({
  name: "next",
  isSubagent: false,
  start: "new",
  root: "/shop",
  branch: "main",
  ...more,
});
table("the checkpoint that is due", [
  ["a new session on its branch", reader(), [checkpoint("a")], "a"],
  ["a new session on another branch", reader({ branch: "feat" }), [checkpoint("a")], undefined],
  ["a subagent", reader({ name: "lead a1", isSubagent: true }), [checkpoint("a")], undefined],
  ["a subagent with its own", reader({ name: "lead a1", isSubagent: true }), [
    checkpoint("a"),
    checkpoint("b", { owner: "lead a1" }),
  ], "b"],
  ["a resumed stranger", reader({ start: "resumed" }), [checkpoint("a")], undefined],
  ["a compacted stranger", reader({ start: "compacted" }), [checkpoint("a")], undefined],
  ["a compacted session, and nobody's", reader({ start: "compacted" }), [
    checkpoint("a", { owner: "" }),
  ], "a"],
  ["a second new session", reader(), [checkpoint("a", { isTaken: true })], undefined],
  ["its owner, after another took it", reader({ name: "lead", start: "compacted" }), [
    checkpoint("a", { isTaken: true }),
  ], "a"],
  ["a new session, where the worktree is gone", reader(), [
    checkpoint("a", { root: "/gone", branch: "feat" }),
  ], "a"],
], (_, context, all) => dueCheckpoint(all, context, (root) => root !== "/gone")?.id);

table("what an own command does to rules", [
  ["hardwon add x --on-command make --level deny", {
    ids: [],
    keys: ["command make"],
    setsFirmLevel: true,
  }],
  ["hardwon add x --on-file a --level=ask", { ids: [], keys: ["file a"], setsFirmLevel: true }],
  ["hardwon add x --on-command make --level remind", {
    ids: [],
    keys: ["command make"],
    setsFirmLevel: false,
  }],
  ["hardwon add x --replaces 3fa", { ids: ["3fa"], keys: [], setsFirmLevel: false }],
  ["hardwon rules 3fa --existing", { ids: ["3fa"], keys: [], setsFirmLevel: false }],
  ["hardwon forget 3fa 77b", { ids: ["3fa", "77b"], keys: [], setsFirmLevel: false }],
  ["xargs hardwon forget", { ids: [undefined], keys: [], setsFirmLevel: false }],
  ["hardwon forget 3fa --dry-run", undefined],
  ["hardwon rules 3fa", undefined],
], (line) => ruleChangeOf(readCommands(line)[0]));

Deno.test("the shell's reader knows each option of ours that takes a value", async () => {
  const missing = [];
  for (const name of PROGRAMS.hardwon.subcommands.split(" ")) {
    const { options } = (await COMMANDS.get(name)()).command;
    missing.push(
      ...Object.keys(options).filter((option) =>
        options[option].value &&
        !listedAs(PROGRAMS.hardwon.flags["*"], `--${option}`)?.endsWith("=")
      ),
    );
  }
  assert.deepEqual(missing, []);
});

const work = (id, more = {}) => ({ id, type: "task", status: "open", assignee: "", ...more });
table("the work that a teammate is offered", [
  ["without a bead", [], ["a", "b"]],
  ["with one in progress", [work("c", { status: "in_progress" })], []],
  ["after one of an epic", [work("c", { status: "closed", parent: "epic" })], ["b", "a"]],
], (_, own) => workToOffer([work("a"), work("b", { parent: "epic" })], own).map(({ id }) => id));

table("a bead that a teammate can take", [
  [{}, true],
  [{ assignee: "tiles" }, true],
  [{ assignee: "maps" }, false],
  [{ type: "epic" }, false],
  [{ status: "in_progress" }, false],
], (more) => canTake(work("a", more), "tiles"));

table("the branches that a command changes", [
  ["git push", ["current"]],
  ["git push origin HEAD:main", ["main"]],
  ["git push origin :old feat", ["old", "feat"]],
  ["git push --mirror", ["*"]],
  ["git push --tags", []],
  ["git branch -D main", ["main"]],
  ["git commit -m a", ["current"]],
], (line) => changedBranches(readCommands(line)[0], () => "current"));

const DENY = { on: "command", pattern: "make", level: "deny" };
table("the trend of a rule", [
  [{ level: "ask" }, {}, "Weaker"],
  [{ unless: ["make test"] }, {}, "Weaker"],
  [{ branch: ["main"] }, {}, "Weaker"],
  [{ existing: true }, {}, "Weaker"],
  [{ in: ["a", "b"] }, { in: ["a"] }, "Firmer"],
  [{}, { level: "remind" }, "Firmer"],
], (after, before) => trendOf({ before: { ...DENY, ...before }, after: { ...DENY, ...after } }));

table("nearly the same", [
  ["uploads stop at 8 MB on the old proxy", "uploads stop at 16 MB on the old proxy", false, true],
  ["uploads stop at 8", "uploads stop at 16", false, false],
  ["uploads stop at 8", "uploads stop at 16", true, true],
  ["use uv", "use pip", true, false],
], (a, b, isEdit) => areNearlyTheSame(wordSet(a), wordSet(b), isEdit));

const imported = (content) => ({ id: content, content, documents: ["a.md"] });
const passage = (content) => ({ id: content, content, ownPart: content, document: "a.md" });
const STEPS = "1. Stop the workers first\n2. Then run the migration";
const CUT = ["Stop the workers first", "Then run the migration"];
table("a second import", [
  ["of a list that was one lesson", STEPS, "plain", CUT, { skipped: [], retired: [undefined] }],
  ["of such a list with a rule", STEPS, "ruled", CUT, { skipped: CUT, retired: [] }],
  ["of such a list that was forgotten", STEPS, "forgotten", CUT, { skipped: CUT, retired: [] }],
  ["of a reworded rule", "Stop all the workers first", "ruled", CUT, {
    skipped: [],
    retired: [CUT[0]],
  }],
  ["of a rule that is gone", "Never deploy on a Friday", "ruled", CUT, {
    skipped: [],
    retired: [],
  }],
], (_, content, state, now) => {
  const old = imported(content);
  const contents = state === "forgotten"
    ? {
      lessons: new Map(),
      retirements: new Map([[old.id, { id: old.id, revision: 1, lesson: old }]]),
    }
    : { lessons: new Map([[old.id, old]]), retirements: new Map() };
  const { forgotten, outdated } = reconcile(
    now.map(passage),
    ["a.md"],
    contents,
    () => state === "ruled",
  );
  return { skipped: [...forgotten], retired: outdated.map(({ successor }) => successor) };
});
