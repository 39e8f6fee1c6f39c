/** Asks git's history which lines of the safety copy it has. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { askGit } from "../../project/git.ts";
import { GIT_WAIT_MS } from "../../project/git_limits.ts";
import { unlessMissing } from "../../support/errors.ts";
import { LESSON_FILES, type Store } from "../files.ts";
import { historyNow, readEntries, readSeen, writeSeen } from "./entries.ts";
import { rewriteCopy, versionsIn } from "./keep.ts";

const PATIENT_WAIT_MS = 5000;
/** File times can be this coarse. */
const SLACK_MS = 2000;
/** The parents and subject of the three commits that make up a stash. */
const STASH =
  /^(?:\w+(?: \w+)+ \| (?:WIP on|On) |\w* \| (?:index|untracked files) on )(?:\(no branch\)|\S+): /;

/** A commit is in no reflog once its worktree and its branch are both gone, but it is still on disk. */
function objectsSince(git: string, time: number): string[] {
  const objects = join(git, "objects");
  const isNew = (name: string): boolean =>
    (statSync(join(objects, name), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= time - SLACK_MS;
  return readdirSync(objects).filter((name) => name.length === 2 && isNew(name))
    .flatMap((folder) =>
      unlessMissing(() => readdirSync(join(objects, folder)))?.map((name) => `${folder}/${name}`) ??
        []
    )
    .filter(isNew).map((name) => name.replace("/", "")).filter((name) => /^[\da-f]+$/.test(name));
}

/** The lines that commits have added or removed. One that only a reflog has counts; a stash does not. */
async function committedLines(
  store: Store,
  revisions: string[],
  waitMs: number,
): Promise<string[] | undefined> {
  const log = await askGit(store.root, [
    "log",
    ..."--ignore-missing --branches --remotes --tags --reflog --stdin --full-history -m --root"
      .split(" "),
    ..."--unified=0 --text --no-ext-diff --no-textconv --no-color --no-renames".split(" "),
    "--format=%x00%P | %s",
    "--",
    ...LESSON_FILES.map((name) => relative(store.root, join(store.folder, name))),
  ], { waitMs, input: revisions.map((revision) => `${revision}\n`).join("") });
  return log?.split("\0").filter((commit) => !STASH.test(commit))
    .flatMap((commit) => commit.match(/(?<=^[+-])[^+\n-][^\n]*/gm) ?? []);
}

export async function dropCommitted(
  store: Store,
  path: string,
  isPatient: boolean,
): Promise<boolean> {
  const seen = readSeen(path);
  const now = historyNow(path, store);
  const entries = readEntries(path);
  const isAnyGone = [...new Set(entries.map(({ root }) => root))].some((root) => !existsSync(root));
  const lines = await committedLines(store, [
    ...seen.commit ? [`^${seen.commit}`] : [],
    ...isAnyGone ? objectsSince(dirname(dirname(path)), seen.time ?? 0) : [],
  ], isPatient ? PATIENT_WAIT_MS : GIT_WAIT_MS);
  if (!lines) {
    writeSeen(path, { ...seen, stamp: now.stamp, isUnanswered: true });
    return false;
  }
  const committed = new Set([...new Set(lines)].flatMap((line) => {
    const { lesson, standing } = versionsIn(Buffer.from(line)) ?? {};
    return line.includes('"retirement"') ? [lesson, standing] : [lesson];
  }));
  try {
    rewriteCopy(store, (entry) => committed.has(entry.version) ? undefined : entry);
  } catch {
    // A sandbox may close git's folder. The next hook runs outside it.
    return false;
  }
  writeSeen(path, now);
  return true;
}
