import { baseCommit, PATIENTLY } from "../../project/base_commit.ts";
import { askGit } from "../../project/git.ts";
import type { Project } from "../../project/project.ts";
import { PROJECT_SETTINGS, projectSettingsPath } from "../../project/settings.ts";
import { ACTIVE, ARCHIVE, readStoreFile, RETIRED, type Store, storeOf } from "../../store/files.ts";
import { fileAt } from "../../store/git/log.ts";
import { messageOf } from "../../support/errors.ts";
import { readText } from "../../support/files.ts";
import type { JsonObject } from "../../support/json.ts";
import { parseObject } from "../../support/jsonc.ts";
import { type Changes, changesBetween, type State, stateOf } from "./changes.ts";

function settingsIn(text: string): JsonObject {
  try {
    return parseObject(text, true);
  } catch (error) {
    return { [PROJECT_SETTINGS]: messageOf(error) };
  }
}

function committedFile(store: Store, commit: string, name: string): Buffer {
  const file = fileAt(store, commit, name, PATIENTLY);
  if (!file) throw new Error(`git could not read ${name} at ${commit}. Fetch it, and try again.`);
  return file;
}

/** How the store's files differ from those of a commit: by default the merge base with the default branch. */
export function changesSince(project: Project, ref?: string): Changes {
  const store = storeOf(project.root);
  const commit = baseCommit(store.root, ref);
  const stateWith = (read: (name: string) => Buffer, settings = ""): State =>
    stateOf(read(ACTIVE), read(ARCHIVE), read(RETIRED), settingsIn(settings));
  const now = stateWith(
    (name) => readStoreFile(store, name),
    readText(projectSettingsPath(store.root)),
  );
  const settings = askGit(store.root, ["cat-file", "blob", `${commit}:./${PROJECT_SETTINGS}`]);
  return changesBetween(stateWith((name) => committedFile(store, commit, name), settings), now);
}
