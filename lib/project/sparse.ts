import { existsSync } from "node:fs";
import { join, relative } from "../support/paths.ts";
import { shellWord } from "../support/text.ts";
import { gitFolderAbove, gitRoot } from "./checkouts.ts";
import { listPaths } from "./git.ts";
import { LESSON_FOLDER, STORE_FOLDERS } from "./project.ts";

/** What to tell a user whose sparse checkout leaves out the store that git tracks. Undefined for any other. */
export function sparseAdvice(root: string): string | undefined {
  const git = gitFolderAbove(root);
  if (!git || !existsSync(join(git, "info/sparse-checkout"))) return undefined;
  const files = listPaths(root, "ls-files", [
    "-t",
    "--",
    ...STORE_FOLDERS.flatMap((
      folder,
    ) => [`${folder}/knowledge*.jsonl`, `${folder}/${LESSON_FOLDER}`]),
  ]);
  const skipped = files?.find((row) =>
    row.startsWith("S ") && !existsSync(join(root, row.slice(2)))
  );
  if (!skipped) return undefined;
  const [top = ""] = skipped.slice(2).split("/");
  const folder = relative(gitRoot(root) ?? root, join(root, top));
  return `this sparse checkout leaves out the project's lessons and rules. Run: git sparse-checkout add ${
    shellWord(folder)
  }`;
}
