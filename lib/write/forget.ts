import type { Project } from "../project/project.ts";
import { type Found, lookUpAgain } from "../recall/look_up.ts";
import { redact } from "../secrets/redact.ts";
import { storeOf } from "../store/files.ts";
import { restore, retire, type Retiree } from "../store/retire.ts";
import { inOneChange, type WriteNotes } from "./change.ts";

/** Retires lessons within a change. Returns what could not be done as well, with its remedy. */
export function retireLessons(project: Project, unwanted: Retiree[]): string | undefined {
  const cause = retire(storeOf(project.root), unwanted);
  const ids = unwanted.map(({ id }) => id).join(" ");
  return cause &&
    `${ids} is retired, but its text is still in the store (${cause}). Mend that, and run: hardwon forget ${ids}`;
}

/** Takes lessons out of use. One that the files lack reaches no file for this. */
export function forgetLessons(
  project: Project,
  wanted: Found[],
  reason?: string,
): { found: Found[]; leftover?: string; notes: WriteNotes } {
  return inOneChange(project, () => {
    const found = wanted.map((each) => lookUpAgain(project, each));
    return {
      found,
      leftover: retireLessons(
        project,
        found.map((each) => ({ ...each, reason: reason && redact(reason) })),
      ),
    };
  });
}

/** Says for each lesson whether it was out of use, or unshared. */
export function restoreLessons(
  project: Project,
  ids: string[],
): { restored: boolean[]; notes: WriteNotes } {
  return inOneChange(
    project,
    () => ({ restored: ids.map((id) => restore(storeOf(project.root), id)) }),
  );
}
