import { baseCommit, LONG_WAIT } from "../../project/base_commit.ts";
import { askGit } from "../../project/git.ts";
import type { Project } from "../../project/project.ts";
import { PROJECT_SETTINGS, projectSettingsPath } from "../../project/settings.ts";
import { filesAt } from "../../store/commits.ts";
import { sharedFiles } from "../../store/files.ts";
import { storeOf } from "../../store/store.ts";
import { messageOf } from "../../support/errors.ts";
import { readText } from "../../support/files.ts";
import type { JsonObject } from "../../support/json.ts";
import { parseObject } from "../../support/jsonc.ts";
import { type Changes, changesBetween, stateOf } from "./changes.ts";

function settingsIn(text: string): JsonObject {
  try {
    return parseObject(text, true);
  } catch (error) {
    return { [PROJECT_SETTINGS]: messageOf(error) };
  }
}

/** How the store's files differ from those of a commit: by default the merge base with the default branch. */
export function changesSince(project: Project, ref?: string): Changes {
  const store = storeOf(project);
  const commit = baseCommit(store.root, ref);
  const now = stateOf(
    sharedFiles(store),
    settingsIn(readText(projectSettingsPath(store.root)) ?? ""),
  );
  const settings = askGit(store.root, ["cat-file", "blob", `${commit}:./${PROJECT_SETTINGS}`]);
  return changesBetween(
    stateOf(filesAt(store, commit, LONG_WAIT), settingsIn(settings ?? "")),
    now,
  );
}
