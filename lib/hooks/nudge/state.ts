import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { safeName } from "../../project/state/safe_name.ts";
import { readText } from "../../support/files.ts";
import { asObject, parseJson } from "../../support/json.ts";
import { makePrivateFolder, nudgeFolder, PRIVATE_FILE } from "../../support/user_folders.ts";
import type { Offsets } from "./vault_use.ts";

export interface NudgeState {
  /** The vault calls so far. */
  calls: number;
  /** The turns in a row that made none. */
  streak: number;
  offsets: Offsets;
}

function pathOf(sessionId: string): string {
  return join(nudgeFolder(), safeName(sessionId));
}

/** Undefined before the session's first prompt, and where its file is damaged. */
export function readNudgeState(sessionId: string): NudgeState | undefined {
  const { calls, streak, offsets } = asObject(parseJson(readText(pathOf(sessionId)) ?? ""));
  if (typeof calls !== "number" || typeof streak !== "number") return undefined;
  return { calls, streak, offsets: asObject(offsets) as Offsets };
}

export function writeNudgeState(sessionId: string, state: NudgeState): void {
  makePrivateFolder(nudgeFolder());
  writeFileSync(pathOf(sessionId), `${JSON.stringify(state)}\n`, PRIVATE_FILE);
}
