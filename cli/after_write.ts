import type { Recorded } from "../lib/memory/record.ts";
import { trackingAdvice } from "../lib/memory/safety.ts";
import { type Project, storeFolder } from "../lib/project/project.ts";
import { describeAftermath } from "../lib/wording/aftermath.ts";
import { print, warn } from "./terminal.ts";

/** Ends a command that changed the store: says what else that did, and what git still needs. */
export function afterWrite(
  project: Project,
  { aftermath, isNewStore, rotationError, leftover }:
    & Pick<Recorded, "aftermath" | "isNewStore" | "rotationError">
    & { leftover?: string },
): void {
  if (isNewStore && project.isPersonal) {
    print(`Your personal lessons are kept in ${storeFolder(project.root)}.`);
  } else if (isNewStore) {
    print(`There was no store here, so this started one in ${storeFolder(project.root)}.`);
  }
  print(...describeAftermath(aftermath));
  for (const trouble of [leftover, rotationError]) if (trouble) warn(trouble);
  const command = trackingAdvice(project);
  if (command) {
    warn(`git tracks only part of the store, so commit -a would share half of it. Run: ${command}`);
  }
}
