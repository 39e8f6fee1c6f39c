/** Which fixes are worth a lesson. */

import { type Fix, isAboutCode } from "./track.ts";

/** What the history says about a fix's error. */
export interface Precedent {
  /** Another conversation has had it too. */
  isRepeat: boolean;
  timesAsked: number;
}

const CONFLICT = /^CONFLICT|could not apply/;

/** Everyday work is not: a red test and its edit, a conflict, a mistyped path, a command that was just run again. */
export function isWorthAsking(fix: Fix, { isRepeat, timesAsked }: Precedent): boolean {
  const { kind, error, changes, between, wasEdited, count, failed, passed } = fix;
  if (timesAsked >= (isRepeat ? 2 : 1) || error === "" || CONFLICT.test(error)) return false;
  if (kind === "look") return false;
  if (kind === "guess") return count > 1 && !wasEdited && !failed.onlyReads;
  const isRequoted = failed.expansions > passed.expansions;
  const isRespelled = String(changes) === "arguments" && !isRequoted &&
    failed.operands.length === passed.operands.length;
  const isChanged = changes.length > 0 && !isRespelled;
  if (failed.onlyReads) return isChanged && !/no such file/i.test(error);
  if (isRepeat) return true;
  if (isAboutCode(fix) && wasEdited) return false;
  return isChanged || (!wasEdited && (between.length > 0 || count > 1));
}
