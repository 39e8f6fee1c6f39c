/** Which transcripts on this machine are a project's. */

import { existsSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { AGENTS } from "../agents/agents.ts";
import type { TranscriptHead, Transcripts } from "../agents/transcript.ts";
import { commonGitFolder } from "../project/checkouts.ts";
import { allRoots, arrivalTime, privateName } from "../project/past_folders.ts";
import { checkoutAround, projectOf } from "../project/project.ts";
import { hasCode, messageOf } from "../support/errors.ts";
import { filesBelow, sizeOf } from "../support/files.ts";
import { distinctBy } from "../support/lists.ts";
import { isInside, join, realPath, resolve } from "../support/paths.ts";

export interface Transcript extends TranscriptHead {
  file: string;
  /** The project's root as the session had it, or where that is unknown the folder that it began in. */
  checkout: string;
  size: number;
  reader: Transcripts;
}

/** Something that may hold sessions, and was not read. */
export interface Unread {
  path: string;
  reason: string;
}

function transcriptsBelow(folder: string): string[] {
  return filesBelow(folder).filter((path) =>
    /\.jsonl(?:\.zst)?$|\/chats\/session-.*\.json$/.test(path) && !path.includes("model-calls/")
  );
}

function read(file: string, readers: Transcripts[]): Transcript | Unread {
  try {
    for (const reader of readers) {
      const head = reader.head(file);
      if (head) return { ...head, checkout: head.cwd, file, reader, size: sizeOf(file) };
    }
    return { path: file, reason: NO_TRANSCRIPT };
  } catch (error) {
    return {
      path: file,
      reason: hasCode(error, "EACCES") ? "no permission to read it" : messageOf(error),
    };
  }
}

/**
 * Tests whether a session that began in a folder belongs to the project. A nested repository does
 * not.
 */
function belongsTo(root: string): (cwd: string) => boolean {
  const checkouts = allRoots(root);
  const known = new Map<string, boolean>();
  const own = commonGitFolder(checkoutAround(root) ?? root);
  const isOwnAt = (checkout: string, cwd: string): boolean => {
    const top = checkoutAround(cwd);
    // Another repository may have taken a former folder.
    if (top && isInside(checkout, top) && commonGitFolder(top) !== own) {
      return projectOf(cwd).root === root;
    }
    return !existsSync(cwd) || privateName(projectOf(cwd).root) === privateName(root);
  };
  const isOwn = (cwd: string): boolean =>
    checkouts.some((checkout) => isInside(checkout, cwd) && isOwnAt(checkout, cwd));
  return (cwd) => {
    if (!known.has(cwd)) known.set(cwd, isAbsolute(cwd) && isOwn(realPath(cwd)));
    return known.get(cwd) === true;
  };
}

const NO_TRANSCRIPT = "no transcript in a form that hardwon reads";

function sessionsOfAgents(root: string): (Transcript | Unread)[] {
  const isOwn = belongsTo(root);
  const arrival = arrivalTime(root);
  return AGENTS.flatMap(({ title, transcripts, configFolder, unreadSessions }) => {
    const files = transcripts?.folders.flatMap((folder) =>
      transcriptsBelow(join(configFolder(), folder))
    ) ?? [];
    // An agent also writes files that hold no session, such as a title alone.
    const isOfNote = ({ path, reason }: Unread): boolean =>
      reason !== NO_TRANSCRIPT || /\/(?:rollout|session)-[^/]+$/.test(path);
    const database = unreadSessions?.();
    return [
      ...files.map((file) => read(file, transcripts ? [transcripts] : [])).filter((found) =>
        "reason" in found
          ? isOfNote(found)
          : isOwn(found.cwd) && statSync(found.file).mtimeMs >= arrival
      ),
      ...database && existsSync(database)
        ? [{ path: database, reason: `hardwon does not read ${title}'s sessions` }]
        : [],
    ];
  });
}

function sessionsAt(path: string): (Transcript | Unread)[] {
  // Claude Code's transcripts have the least distinctive start, so its reader is tried last.
  const readers = AGENTS.flatMap(({ transcripts }) => transcripts ?? []).reverse();
  const stat = statSync(path, { throwIfNoEntry: false });
  const found = (stat?.isDirectory() ? transcriptsBelow(path) : [path]).map((file) =>
    read(resolve(file), readers)
  );
  if (found.some((each) => "reader" in each)) return found;
  throw new Error(
    `${path} ${
      stat ? "holds no transcript of Claude Code, Codex, Gemini or Copilot" : "does not exist"
    }. Check the path.`,
  );
}

/** Oldest first. The given files and folders count as the project's, wherever their sessions ran. */
export function findTranscripts(
  root: string,
  given: string[] = [],
): { transcripts: Transcript[]; unread: Unread[] } {
  const found = [...sessionsOfAgents(root), ...given.flatMap(sessionsAt)];
  const all = distinctBy(found.filter((each) => "reader" in each), ({ file }) => file);
  const parents = new Map(
    all.filter(({ isSubagent }) => !isSubagent).map((each) => [each.session, each.conversation]),
  );
  // A fork of a fork names only the one before it.
  const origin = (conversation: string, steps = 0): string =>
    steps < 20 && parents.has(conversation)
      ? origin(parents.get(conversation) ?? "", steps + 1)
      : conversation;
  const checkouts = allRoots(root).sort((a, b) => b.length - a.length);
  const transcripts = all.map((each) => ({
    ...each,
    checkout: checkouts.find((checkout) => isAbsolute(each.cwd) && isInside(checkout, each.cwd)) ??
      each.cwd,
    conversation: origin(each.isSubagent ? each.session : each.conversation),
  }))
    .sort((a, b) => a.time - b.time || b.size - a.size);
  return {
    transcripts,
    unread: distinctBy(found.filter((each) => "reason" in each), ({ path }) => path),
  };
}

export function countSessions(transcripts: Transcript[]): number {
  return new Set(transcripts.map(({ conversation }) => conversation)).size;
}
