import { join } from "node:path";
import { isBeadId } from "../../lesson/bead_id.ts";
import { type Lesson, MAX_LESSON_BYTES, withKnownNames } from "../../lesson/lesson.ts";
import { LESSON_TYPES } from "../../lesson/prefixes.ts";
import { withoutResidue } from "../../lesson/residue.ts";
import { redact, withSecrets } from "../../lesson/secrets/redact.ts";
import type { Project } from "../../project/project.ts";
import type { Line } from "../../store/contents.ts";
import { RETIRED, type Store } from "../../store/files.ts";
import { isRetired, type Standing } from "../../store/standings.ts";
import { stringsIn } from "../../support/json.ts";
import { excerpt, printable, shellWord } from "../../support/text.ts";
import { deletedFiles } from "../deleted_files.ts";
import { nearDuplicates } from "./near_duplicates.ts";

/** Something in the store that needs a person's eye. */
export interface Concern {
  kind:
    | "secret"
    | "unreadable line"
    | "unclear date"
    | "deleted file"
    | "near-duplicate"
    | "shell residue";
  /** The lesson, where there is one. */
  id?: string;
  detail: string;
  /** The command that settles it. */
  command: string;
}

async function preview({ content }: Lesson): Promise<string> {
  return excerpt(await redact(content.slice(0, MAX_LESSON_BYTES)), 100);
}

function editCommand(store: Store, { file, number }: Line): string {
  return `\${EDITOR:-vi} +${number} ${shellWord(join(store.folder, file))}`;
}

async function concernsInLine(
  store: Store,
  line: Line,
  isLive: boolean,
  hasSecret: boolean,
): Promise<Concern[]> {
  const { lesson, reading, fault } = line;
  const place = `${line.file}:${line.number}`;
  const edit = editCommand(store, line);
  if (fault) return [{ kind: "unreadable line", detail: `${place}: ${fault}`, command: edit }];
  if (!lesson || reading.kind !== "object") return [];
  const { id, type, bead } = lesson;
  const { ts } = withKnownNames(reading.object);
  if (hasSecret) {
    return [{
      kind: "secret",
      id,
      detail: await preview(lesson),
      command: `hardwon forget --purge ${id}`,
    }];
  }
  if (!isLive) return [];
  const concerns: Concern[] = [];
  const clean = withoutResidue(lesson.content);
  if (clean !== undefined) {
    const text = shellWord(`${type.toUpperCase()}: ${printable(clean)}`);
    const command = clean && LESSON_TYPES.includes(type)
      ? `hardwon add --replaces ${id} ${text}`
      : edit;
    concerns.push({
      kind: "shell residue",
      id,
      detail: `ends in: ${excerpt(lesson.content.slice(clean.length), 80)}`,
      command,
    });
  } else if (bead !== "" && !isBeadId(bead)) {
    concerns.push({
      kind: "shell residue",
      id,
      detail: `its bead is: ${excerpt(bead, 80)}`,
      command: edit,
    });
  }
  if (ts && lesson.ts === 0) {
    const detail = `${place}: ts ${
      excerpt(JSON.stringify(ts), 40)
    } has no single reading. Write it as YYYY-MM-DD`;
    concerns.push({ kind: "unclear date", id, detail, command: edit });
  }
  return concerns;
}

function textsIn({ reading }: Line): string {
  return reading.kind === "object" ? stringsIn(reading.object).join("\n\n") : "";
}

/** What is wrong with some lines of the store, each by itself. */
export async function concernsInLines(
  store: Store,
  lines: Line[],
  standings: Map<string, Standing>,
): Promise<Concern[]> {
  const secrets = new Set(await withSecrets(lines, textsIn));
  const concerns: Concern[] = [];
  for (const line of lines) {
    const isLive = line.file !== RETIRED && !isRetired(standings.get(line.lesson?.id ?? ""));
    concerns.push(...await concernsInLine(store, line, isLive, secrets.has(line)));
  }
  return concerns;
}

/** What is wrong between the lessons and the project, and among the lessons. */
export async function concernsInLessons(project: Project, lessons: Lesson[]): Promise<Concern[]> {
  const concerns: Concern[] = [];
  const deleted = await deletedFiles(project, lessons);
  for (const lesson of lessons.filter(({ id }) => deleted.has(id))) {
    const { id } = lesson;
    const gone = excerpt(deleted.get(id)?.join(", ") ?? "", 80);
    concerns.push({
      kind: "deleted file",
      id,
      detail: `${gone} is gone: ${await preview(lesson)}`,
      command: `hardwon forget ${id}`,
    });
  }
  for (const { earlier, later } of nearDuplicates(lessons)) {
    const detail = `says nearly the same as the later ${later.id}: ${await preview(earlier)}`;
    concerns.push({
      kind: "near-duplicate",
      id: earlier.id,
      detail,
      command: `hardwon forget ${earlier.id}`,
    });
  }
  return concerns;
}
