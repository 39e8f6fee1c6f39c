import { existsSync } from "node:fs";
import { copyPath } from "../../project/project.ts";
import type { Store } from "../files.ts";
import { readSeen, stampFor } from "./entries.ts";

/**
 * Lets the copy go of what git has in a commit by now, so that a revert holds. Git is asked once
 * after each change of its history. Resolves to whether the copy can be trusted.
 */
export async function settleCopy(store: Store, { isPatient = false } = {}): Promise<boolean> {
  const path = copyPath(store.root);
  if (!path || !existsSync(path)) return true;
  const { stamp, isUnanswered } = readSeen(path);
  if (stamp === stampFor(path) && !(isUnanswered && isPatient)) return !isUnanswered;
  return await (await import("./committed.ts")).dropCommitted(store, path, isPatient);
}
