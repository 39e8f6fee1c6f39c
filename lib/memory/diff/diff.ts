import { relative } from "node:path";
import { gitRoot } from "../../project/checkouts.ts";
import { askGit, DEFAULT_BRANCHES } from "../../project/git.ts";
import type { Project } from "../../project/project.ts";
import { PROJECT_SETTINGS, projectSettingsPath } from "../../project/settings.ts";
import {
  ACTIVE,
  ARCHIVE,
  pathIn,
  readStoreFile,
  RETIRED,
  type Store,
  storeOf,
} from "../../store/files.ts";
import { messageOf } from "../../support/errors.ts";
import { readText } from "../../support/files.ts";
import type { JsonObject } from "../../support/json.ts";
import { parseObject } from "../../support/jsonc.ts";
import { type Changes, changesBetween, stateOf } from "./changes.ts";

const PATIENTLY = { waitMs: 60_000 };

async function commitOf(root: string, ref: string): Promise<string | undefined> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  return (await askGit(root, args, PATIENTLY))?.trim();
}

async function mergeBase(root: string): Promise<string> {
  const names = ["origin/HEAD", ...DEFAULT_BRANCHES.flatMap((name) => [`origin/${name}`, name])];
  for (const name of names) {
    const tip = await commitOf(root, name);
    const base = tip && await askGit(root, ["merge-base", "HEAD", tip], PATIENTLY);
    if (base) return base.trim();
  }
  throw new Error(
    "there is no merge base with a default branch. Give a commit, or fetch more history.",
  );
}

function settingsIn(text: string): JsonObject {
  try {
    return parseObject(text, true);
  } catch (error) {
    return { [PROJECT_SETTINGS]: messageOf(error) };
  }
}

async function fileAt(store: Store, commit: string, path: string): Promise<Buffer> {
  const listed = await askGit(store.root, ["ls-tree", commit, "--", path], PATIENTLY);
  const text = listed &&
    await askGit(store.root, ["cat-file", "blob", `${commit}:./${path}`], PATIENTLY);
  if (text === undefined) {
    throw new Error(`git could not read ${path} at ${commit}. Fetch it, and try again.`);
  }
  return Buffer.from(text);
}

/** How the store's files differ from those of a commit: by default the merge base with the default branch. */
export async function changesSince(project: Project, ref?: string): Promise<Changes> {
  const store = storeOf(project.root);
  if (!gitRoot(store.root)) {
    throw new Error(`${store.root} is not in a git repository. Run: git init`);
  }
  const commit = ref === undefined ? await mergeBase(store.root) : await commitOf(store.root, ref);
  if (!commit) throw new Error(`git knows no commit "${ref}". Give a branch, a tag or a commit.`);
  const then = (name: string): Promise<Buffer> =>
    fileAt(store, commit, relative(store.root, pathIn(store, name)));
  const now = (name: string): Buffer => readStoreFile(store, name);
  return changesBetween(
    stateOf(
      await then(ACTIVE),
      await then(ARCHIVE),
      await then(RETIRED),
      settingsIn(String(await fileAt(store, commit, PROJECT_SETTINGS))),
    ),
    stateOf(
      now(ACTIVE),
      now(ARCHIVE),
      now(RETIRED),
      settingsIn(readText(projectSettingsPath(store.root)) ?? ""),
    ),
  );
}
