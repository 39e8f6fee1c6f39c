import type { Recorded } from "../lib/memory/record.ts";
import { describeWriteNotes, trackingAdvice } from "../lib/memory/write.ts";
import { type Project, storeFolder } from "../lib/project/project.ts";
import { print, warn } from "./terminal.ts";
import { warnIfSparse } from "./workspace.ts";

/** Ends a command that changed the store: says what else that did, and what git still needs. */
export function afterWrite(
  project: Project,
  { notes, isNewStore, rotationError, leftover }:
    & Pick<Recorded, "notes" | "isNewStore" | "rotationError">
    & { leftover?: string },
): void {
  if (isNewStore && project.isPersonal) {
    print(`Your personal lessons are kept in ${storeFolder(project.root)}.`);
  } else if (isNewStore && !notes.waitsFor) {
    print(`There was no store here, so this started one in ${storeFolder(project.root)}.`);
  }
  print(...describeWriteNotes(notes));
  if (isNewStore !== undefined) warnIfSparse(project);
  for (const trouble of [leftover, rotationError]) if (trouble) warn(trouble);
  const command = trackingAdvice(project);
  if (command) {
    warn(`git tracks only part of the store, so commit -a would share half of it. Run: ${command}`);
  }
}
