import { dueCheckpoint } from "../../lib/checkpoint/due.ts";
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

table("a checkpoint goes to its own session, or to a new one on its branch", [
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
