/** Which transcripts on this machine are a project's. */

import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { AGENTS } from "../agents/agents.ts";
import type { TranscriptHead, Transcripts } from "../agents/transcript.ts";
import { commonGitFolder, gitRoot, sharedRoot } from "../project/checkouts.ts";
import { projectOf } from "../project/project.ts";
import { unlessMissing } from "../support/errors.ts";
import { filesBelow, readText, sizeOf } from "../support/files.ts";
import { isInside, realPath } from "../support/paths.ts";

export interface Transcript extends TranscriptHead {
  file: string;
  size: number;
  reader: Transcripts;
}

function transcriptsBelow(folder: string): string[] {
  return filesBelow(folder).filter((path) =>
    path.endsWith(".jsonl") && !path.includes("model-calls/")
  );
}

function read(file: string, readers: Transcripts[]): Transcript[] {
  for (const reader of readers) {
    const head = reader.head(file);
    if (head) return [{ ...head, file, reader, size: sizeOf(file) }];
  }
  return [];
}

/** The project's folder in each worktree that git knows, also one that has been deleted. */
function checkoutsOf(root: string): string[] {
  const shared = sharedRoot(root);
  const top = gitRoot(shared);
  const linked = join((top && commonGitFolder(top)) ?? shared, "worktrees");
  const others = (top ? unlessMissing(() => readdirSync(linked)) ?? [] : []).flatMap((name) => {
    const link = readText(join(linked, name, "gitdir"))?.trim();
    return link && top ? [join(dirname(resolve(linked, name, link)), relative(top, shared))] : [];
  });
  return [root, shared, ...others];
}

/** By the folder that a session began in. Another repository within the project is not part of it. */
function belongsTo(root: string): (cwd: string) => boolean {
  const checkouts = checkoutsOf(root);
  const known = new Map<string, boolean>();
  const isOwn = (cwd: string): boolean =>
    checkouts.some((checkout) => isInside(checkout, cwd)) &&
    (!existsSync(cwd) || sharedRoot(projectOf(cwd).root) === sharedRoot(root));
  return (cwd) => {
    if (!known.has(cwd)) known.set(cwd, isAbsolute(cwd) && isOwn(realPath(cwd)));
    return known.get(cwd) === true;
  };
}

/** Oldest first. The given files and folders count as the project's, wherever their sessions ran. */
export function findTranscripts(root: string, given: string[] = []): Transcript[] {
  const isOwn = belongsTo(root);
  const own = AGENTS.flatMap(({ transcripts, configFolder }) =>
    transcripts?.folders.flatMap((folder) => transcriptsBelow(join(configFolder(), folder)))
      .flatMap((file) => read(file, [transcripts])).filter(({ cwd }) => isOwn(cwd)) ?? []
  );
  // Claude Code's are known by the least, and so are tried last.
  const readers = AGENTS.flatMap(({ transcripts }) => transcripts ?? []).reverse();
  const others = given.flatMap((path) => {
    const stat = statSync(path, { throwIfNoEntry: false });
    const found = (stat?.isDirectory() ? transcriptsBelow(path) : [path]).flatMap((file) =>
      read(resolve(file), readers)
    );
    if (found.length > 0) return found;
    throw new Error(
      `${path} ${
        stat ? "holds no transcript of Claude Code, Codex or Copilot" : "does not exist"
      }. Check the path.`,
    );
  });
  const all = [...new Map([...own, ...others].map((found) => [found.file, found])).values()];
  const parents = new Map(
    all.filter(({ isSubagent }) => !isSubagent).map((found) => [found.session, found.conversation]),
  );
  // A fork of a fork names only the one before it.
  const origin = (conversation: string, steps = 0): string =>
    steps < 20 && parents.has(conversation)
      ? origin(parents.get(conversation) ?? "", steps + 1)
      : conversation;
  return all.map((found) => ({
    ...found,
    conversation: origin(found.isSubagent ? found.session : found.conversation),
  }))
    .sort((a, b) => a.time - b.time || b.size - a.size);
}

export function countSessions(transcripts: Transcript[]): number {
  return new Set(transcripts.map(({ conversation }) => conversation)).size;
}
