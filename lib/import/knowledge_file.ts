import { existsSync } from "node:fs";
import { join } from "node:path";
import { withKnownNames } from "../lesson/lesson.ts";
import { sharedFiles, storeLines } from "../store/contents.ts";
import { ACTIVE, readStoreFile, RETIRED } from "../store/files.ts";
import { readLines, type StoreLine } from "../store/parse_line.ts";
import { isRetired, readRetirements } from "../store/retirements.ts";
import { realPath } from "../support/paths.ts";
import { type Haul, type Importer, readSource } from "./importer.ts";

const READ_ALREADY = ["type", "content", "tags", "bead", "private", "rotating"];

/** How the rows of an agent's transcript start, or name their session. */
const TRANSCRIPT_ROW = /"(?:sessionId|parentUuid)":|"type":"(?:session_meta|session\.start)"/;

function withoutTranscript(path: string, content: Buffer): Buffer {
  if (!TRANSCRIPT_ROW.test(content.toString("utf8", 0, 1024 * 1024))) return content;
  throw new Error(`${path} is an agent's transcript, which is private and holds no lessons.`);
}

/** The lines of a file, or of the folder of a whole store, less those that it has retired. */
function linesAt(path: string): StoreLine[] {
  if (!existsSync(join(path, ACTIVE))) {
    return readLines(path, withoutTranscript(path, readSource(path)));
  }
  const folder = realPath(path);
  const store = { root: folder, folder };
  const retirements = readRetirements(readStoreFile(store, RETIRED));
  return [...storeLines(sharedFiles(store))].filter(({ lesson, file }) =>
    !lesson || (file === RETIRED) === isRetired(retirements.get(lesson.id))
  );
}

/** Reads a file in the store's own format, keeping the fields that we do not know. */
export function knowledgeFile(path: string): Importer {
  return () => {
    const haul: Haul = { drafts: [], skipped: [] };
    for (const { lesson, parsed, problem, number } of linesAt(path)) {
      if (problem) {
        haul.skipped.push({
          why: `unreadable, ${problem}`,
          where: `line ${number}`,
          isUnreadable: true,
        });
      }
      if (!lesson || parsed.kind !== "object") continue;
      const { type, content, bead, tags } = lesson;
      const stored = Object.entries(withKnownNames(parsed.object));
      const fields = Object.fromEntries(stored.filter(([name]) => !READ_ALREADY.includes(name)));
      if (fields.retirement) haul.skipped.push({ why: "retired at its source" });
      else {
        haul.drafts.push({
          type,
          content,
          bead,
          tags,
          ts: lesson.ts,
          mayHaveTrailingShell: true,
          fields: { ...fields, ts: lesson.ts || (fields.ts ?? 0) },
        });
      }
    }
    return haul;
  };
}
