import type { Project } from "../project/project.ts";
import { storeOf } from "../store/files.ts";
import { setUpMergeDriver } from "../store/merge_driver.ts";
import { localEntries } from "../store/unshared.ts";

/** Looks after the store at a session's start, and returns what the user should hear. It changes no tracked file. */
export async function tendAtOpening({ root }: Project): Promise<string | undefined> {
  const store = storeOf(root);
  setUpMergeDriver(store);
  if (localEntries(store).unshared.every(({ isNamed, isPrivate }) => isNamed || isPrivate)) {
    return undefined;
  }
  const { describeWriteNotes, nameDiscarded } = await import("./change.ts");
  const lines = describeWriteNotes({ discarded: nameDiscarded(store) });
  return lines.length > 0 ? `hardwon: ${lines.join("\n")}` : undefined;
}
