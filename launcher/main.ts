/** The binary that is shipped. It is whichever of the six it is named. */

import { basename } from "node:path";
import { running } from "../lib/support/programs.ts";

const ENTRYPOINTS = new Map<string, () => Promise<unknown>>([
  ["auto-recall", () => import("../hooks/auto-recall.ts")],
  ["memory-capture", () => import("../hooks/memory-capture.ts")],
  ["subagent-wrapup", () => import("../hooks/subagent-wrapup.ts")],
  ["teammate-idle-check", () => import("../hooks/teammate-idle-check.ts")],
  ["knowledge-capture-nudge", () => import("../hooks/knowledge-capture-nudge.ts")],
  ["hardwon", () => import("../cli/hardwon.ts")],
]);

running.servesAllNames = true;
// A symlink may have a name of its own.
const name = [process.argv0, process.execPath].map((path) => basename(path)).find((name) =>
  ENTRYPOINTS.has(name)
);
await ENTRYPOINTS.get(name ?? "hardwon")?.();
