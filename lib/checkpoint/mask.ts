import { statSync } from "node:fs";
import { readPurges, withoutPurgedWords } from "../history/purges.ts";
import { trackingOf } from "../project/git.ts";
import { type Project, storeFolder } from "../project/project.ts";
import { CHECKPOINT } from "../store/files.ts";
import { readText, replaceFile } from "../support/files.ts";
import { join } from "../support/paths.ts";
import { SavedCheckpoints } from "./saved.ts";

/** Masks the purged words in a project's checkpoints. */
export function maskCheckpoints(project: Project): void {
  const purges = readPurges(project.root);
  const file = join(storeFolder(project.root), CHECKPOINT);
  for (
    const path of [
      ...new SavedCheckpoints(project).paths(),
      ...trackingOf(file) === "untracked" ? [file] : [],
    ]
  ) {
    const before = readText(path) ?? "";
    const writtenAt = (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) / 1000;
    const after = withoutPurgedWords(
      before,
      purges.filter(({ time }) => time >= Math.floor(writtenAt)),
    );
    if (after !== before) replaceFile(path, after);
  }
}
