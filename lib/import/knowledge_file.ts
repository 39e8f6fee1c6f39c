import { existsSync } from "node:fs";
import { basename } from "node:path";
import { type Lesson, storedFields } from "../lesson/lesson.ts";
import { gitRoot, sharedRoot } from "../project/checkouts.ts";
import { askGit } from "../project/git.ts";
import {
  hasFilePerLesson,
  LESSON_FOLDER,
  type Project,
  STORE_FOLDERS,
} from "../project/project.ts";
import { linesAsSaved } from "../store/contents.ts";
import type { Draft } from "../store/draft.ts";
import { ACTIVE, RETIRED } from "../store/files.ts";
import { fold } from "../store/fold.ts";
import { readLines, type StoreLine } from "../store/parse_line.ts";
import { storeInFolder } from "../store/store.ts";
import { shortHash } from "../support/hash.ts";
import { dirname, join, realPath, relative, resolve } from "../support/paths.ts";
import { readSource, type Skip, type SourceContents } from "./importer.ts";

const READ_ALREADY = [
  "type",
  "content",
  "tags",
  "bead",
  "private",
  "rotating",
  "rules",
  "imported_from",
];
/** How the rows of an agent's transcript start, or name their session. */
const TRANSCRIPT_ROW = /"(?:sessionId|parentUuid)":|"type":"(?:session_meta|session\.start)"/;

function withoutTranscript(path: string, content: Buffer): Buffer {
  if (!TRANSCRIPT_ROW.test(content.toString("utf8", 0, 1024 * 1024))) return content;
  throw new Error(`${path} is an agent's transcript, which is private and holds no lessons.`);
}

/** The store's folder, where a path is that, its `knowledge.jsonl`, its `lessons`, its `.lavra` or its repository. */
export function storeFolderAt(path: string): string | undefined {
  const named = [path, join(path, "memory"), ...STORE_FOLDERS.map((folder) => join(path, folder))];
  const isPart = basename(path) === ACTIVE ||
    (basename(path) === LESSON_FOLDER && basename(dirname(path)) === "memory");
  // Any project may have a folder `lessons`, of Markdown.
  const isStore = (folder: string): boolean =>
    existsSync(join(folder, ACTIVE)) ||
    (STORE_FOLDERS.some((own) => realPath(folder).endsWith(`/${own}`)) && hasFilePerLesson(folder));
  return [...isPart && existsSync(path) ? [dirname(path)] : [], ...named].find(isStore);
}

/** The same in every clone: by the source's remote, and else by its place beside this project. It is hashed, since both are private. */
function nameOfStore(folder: string, { root }: Project): string {
  const top = gitRoot(folder) ?? folder;
  const remote = askGit(top, ["config", "--local", "remote.origin.url"])?.trim() ?? "";
  const hosted = /^(?:\w+:\/\/)?(?:[^@/]*@)?([\w.-]{2,})(?::\d+\/|[:/])(.+?)(?:\.git)?\/?$/.exec(
    remote,
  );
  const isHosted = hosted && !/^(?:file:|[./])/.test(remote);
  const local = remote && !isHosted
    ? resolve(top, remote.replace(/^file:\/\//, ""))
    : sharedRoot(top);
  const repository = isHosted
    ? `${hosted[1]}/${hosted[2]}`.toLowerCase()
    : relative(sharedRoot(root), realPath(local));
  return shortHash(`${repository} ${relative(top, folder)}`);
}

function linesOfFile(path: string): StoreLine[] {
  const name = basename(path) === RETIRED ? RETIRED : ACTIVE;
  return readLines(name, withoutTranscript(path, readSource(path)));
}

function toDraft(lesson: Lesson): Draft {
  const { type, content, bead, tags, ts } = lesson;
  const fields = Object.fromEntries(
    Object.entries(storedFields(lesson)).filter(([name]) => !READ_ALREADY.includes(name)),
  );
  return {
    type,
    content,
    bead,
    tags,
    ts,
    mayHaveTrailingShell: true,
    fields: { ...fields, ts: ts || (fields.ts ?? 0), imported: true },
  };
}

/** Reads another store, or a file in the store's format, keeping the fields that we do not know. */
export function readKnowledgeFile(path: string, project: Project): SourceContents {
  const found = storeFolderAt(resolve(path));
  const folder = found && realPath(found);
  const lines = (folder ? [...linesAsSaved(storeInFolder(folder))] : linesOfFile(path)).map((
    line,
  ) =>
    line.parsed.kind === "object" && line.parsed.object.retirement
      ? { ...line, isRecord: true }
      : line
  );
  const store = { ...fold(lines), name: folder && nameOfStore(folder, project) };
  const skipped = lines.flatMap(({ problem, number, lesson }): Skip[] => {
    if (problem) {
      return [{ why: `unreadable, ${problem}`, where: `line ${number}`, isUnreadable: true }];
    }
    return lesson && !store.lessons.has(lesson.id) ? [{ why: "retired at its source" }] : [];
  });
  const doubles =
    lines.filter(({ isRecord, lesson }) => !isRecord && lesson && store.lessons.has(lesson.id))
      .length - store.lessons.size;
  return {
    store,
    drafts: [...store.lessons.values()].map(toDraft),
    skipped: [...Array.from({ length: doubles }, () => ({ why: "already stored" })), ...skipped],
  };
}
