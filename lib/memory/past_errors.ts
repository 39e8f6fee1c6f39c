/** The errors that a project has had on this machine. Only their fingerprints are kept. */

import { join } from "node:path";
import { sharedRoot } from "../project/checkouts.ts";
import type { Project } from "../project/project.ts";
import { Flags } from "../project/state/flags.ts";
import { withoutParticulars } from "../support/complaints.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { stateFolder } from "../support/user_folders.ts";
import { addCounts } from "./counters.ts";

function errorMarks({ root }: Project, error: string): Flags {
  return new Flags(join(stateFolder(), "errors")).under(
    `${fingerprint(sharedRoot(root))}-${error}`,
  );
}

/** The same for two occurrences of an error, wherever and whenever they come. */
export function errorFingerprint(line: string): string {
  return fingerprint(
    withoutParticulars(line).toLowerCase().replace(/\d+/g, "0").replace(/\s+/g, " ").trim(),
  );
}

export interface Occurrence {
  isFirstInSession: boolean;
  /** An earlier session had it too. */
  isRepeat: boolean;
}

export function noteError(project: Project, error: string, sessionId: string): Occurrence {
  const sessions = errorMarks(project, error);
  const isFirstInSession = sessions.claim(`session-${fingerprint(sessionId)}`);
  return {
    isFirstInSession,
    isRepeat: sessions.names().filter((name) => name.startsWith("session-")).length > 1,
  };
}

/** An error is asked about when it is new, and once more if it comes back without a lesson. */
export function claimAsk(project: Project, error: string, isRepeat: boolean): boolean {
  return errorMarks(project, error).claim(isRepeat ? "asked-again" : "asked");
}

function openAsks({ root }: Project): Flags {
  return new Flags(join(stateFolder(), "errors")).under(
    `${fingerprint(sharedRoot(root))}-open`,
  );
}

export function awaitAnswer(project: Project, error: string): void {
  openAsks(project).claim(error);
}

const ANSWER_WITHIN_MS = 10 * 60_000;

/** Counts a lesson as the answer to the latest ask, if that is recent. */
export function noteAnswer(project: Project): void {
  try {
    const open = openAsks(project);
    const [latest] = open.names().sort((a, b) => open.ageOf(a) - open.ageOf(b));
    if (!latest || open.ageOf(latest) > ANSWER_WITHIN_MS) return;
    open.remove(latest);
    addCounts(project.root, { answered: 1 });
  } catch { /* A sandbox may close the state folder, and a count is not worth a failure. */ }
}
