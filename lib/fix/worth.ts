/** Which fixes are worth a lesson. */

import { type Fix, isAboutCode } from "./track.ts";

/** What the history says about a fix's error. */
export interface Precedent {
  /** Another conversation has had it too. */
  isRepeat: boolean;
  timesAsked: number;
}

/** Everyday work is not: a red test and its edit, a mistyped path, a command that was just run again. */
export function isWorthAsking(fix: Fix, { isRepeat, timesAsked }: Precedent): boolean {
  const { changes, between, wasEdited, count, failed, passed } = fix;
  if (timesAsked >= (isRepeat ? 2 : 1)) return false;
  if (
    failed.onlyReads && !changes.some((change) => change !== "arguments" && change !== "folder")
  ) {
    return failed.expansions > passed.expansions && fix.kind !== "guess";
  }
  if (fix.kind === "guess") return count > 1 && !wasEdited && fix.error !== "";
  if (isRepeat) return true;
  if (isAboutCode(fix) && wasEdited) return false;
  const isRespelled = String(changes) === "arguments" && failed.expansions === passed.expansions &&
    failed.operands.length === passed.operands.length;
  return (changes.length > 0 && !isRespelled) || (between.length > 0 && !wasEdited) || count > 1;
}
