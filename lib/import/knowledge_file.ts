import { existsSync } from "node:fs";
import { basename } from "node:path";
import { type Lesson, storedFields } from "../lesson/lesson.ts";
import { STORE_FOLDERS } from "../project/project.ts";
import { sharedFiles, storeLines } from "../store/contents.ts";
import type { Draft } from "../store/draft.ts";
import { ACTIVE, RETIRED } from "../store/files.ts";
import { fold } from "../store/fold.ts";
import { readLines, type StoreLine } from "../store/parse_line.ts";
import { storeInFolder } from "../store/store.ts";
import { dirname, join, realPath } from "../support/paths.ts";
import { readSource, type Skip, type SourceContents } from "./importer.ts";

const READ_ALREADY = ["type", "content", "tags", "bead", "private", "rotating", "rules"];
/** How the rows of an agent's transcript start, or name their session. */
const TRANSCRIPT_ROW = /"(?:sessionId|parentUuid)":|"type":"(?:session_meta|session\.start)"/;

function withoutTranscript(path: string, content: Buffer): Buffer {
  if (!TRANSCRIPT_ROW.test(content.toString("utf8", 0, 1024 * 1024))) return content;
  throw new Error(`${path} is an agent's transcript, which is private and holds no lessons.`);
}

/** The store's folder, where a path is that, its `.lavra` or its repository. */
export function storeFolderAt(path: string): string | undefined {
  return [path, join(path, "memory"), ...STORE_FOLDERS.map((folder) => join(path, folder))].find((
    folder,
  ) => existsSync(join(folder, ACTIVE)));
}

/** The lines of a whole store, or of one file with the retirements beside it. */
function linesAt(path: string): StoreLine[] {
  const folder = storeFolderAt(path);
  if (folder) {
    return [...storeLines(sharedFiles(storeInFolder(realPath(folder))))];
  }
  const retired = join(dirname(path), RETIRED);
  return [
    ...readLines(
      basename(path) === RETIRED ? RETIRED : ACTIVE,
      withoutTranscript(path, readSource(path)),
    ),
    ...basename(path) === ACTIVE && existsSync(retired)
      ? readLines(RETIRED, readSource(retired))
      : [],
  ];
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

/** Reads a file in the store's own format, keeping the fields that we do not know. */
export function readKnowledgeFile(path: string): SourceContents {
  const lines = linesAt(path).map((line) =>
    line.parsed.kind === "object" && line.parsed.object.retirement
      ? { ...line, file: RETIRED }
      : line
  );
  const store = fold(lines);
  const skipped = lines.flatMap(({ problem, number, lesson }): Skip[] => {
    if (problem) {
      return [{ why: `unreadable, ${problem}`, where: `line ${number}`, isUnreadable: true }];
    }
    return lesson && !store.lessons.has(lesson.id) ? [{ why: "retired at its source" }] : [];
  });
  const doubles =
    lines.filter(({ file, lesson }) => file !== RETIRED && lesson && store.lessons.has(lesson.id))
      .length - store.lessons.size;
  return {
    store,
    drafts: [...store.lessons.values()].map(toDraft),
    skipped: [...Array.from({ length: doubles }, () => ({ why: "already stored" })), ...skipped],
  };
}
