import { withKnownNames } from "../knowledge/lesson.ts";
import { readLines } from "../knowledge/read_store.ts";
import { type Haul, type Importer, readSource } from "./importer.ts";

const READ_ALREADY = ["type", "content", "tags", "bead"];

/** Reads a file in the store's own format, keeping the fields that we do not know. */
export function knowledgeFile(path: string): Importer {
  return () => {
    const haul: Haul = { drafts: [], skipped: [] };
    for (const { lesson, reading, fault, number } of readLines(path, readSource(path))) {
      if (fault) haul.skipped.push({ why: `unreadable, ${fault}`, where: `line ${number}` });
      if (!lesson || reading.kind !== "object") continue;
      const { type, content, bead, tags } = lesson;
      const stored = Object.entries(withKnownNames(reading.object));
      const fields = Object.fromEntries(stored.filter(([name]) => !READ_ALREADY.includes(name)));
      if (fields.retirement) haul.skipped.push({ why: "retired at its source" });
      else {haul.drafts.push({
          type,
          content,
          bead,
          tags,
          ts: lesson.ts,
          fields: { ...fields, ts: lesson.ts || (fields.ts ?? 0) },
        });}
    }
    return haul;
  };
}
