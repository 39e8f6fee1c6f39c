import { type Lesson, MAX_LESSON_BYTES, withKnownNames } from "../../lesson/lesson.ts";
import { cleanBead, withoutResidue } from "../../lesson/residue.ts";
import { ALWAYS_BUDGET } from "../../lesson/rules.ts";
import { redact, withSecrets } from "../../lesson/secrets/redact.ts";
import { lessonStart } from "../../lesson/start.ts";
import type { Project } from "../../project/project.ts";
import type { Line } from "../../store/contents.ts";
import { RETIRED } from "../../store/files.ts";
import { isPurged, isRetired, lastSuccessor, type Standing } from "../../store/standings.ts";
import { stringsIn } from "../../support/json.ts";
import { excerpt, printable, shellWord } from "../../support/text.ts";
import { isoDay, nowInSeconds } from "../../support/time.ts";
import { deletedFiles } from "../deleted_files.ts";
import { alwaysLessons } from "../rules.ts";
import { nearDuplicates } from "./near_duplicates.ts";

/** Something in the store that needs a person's eye. */
export interface Concern {
  kind:
    | "secret"
    | "unreadable line"
    | "unclear date"
    | "deleted file"
    | "near-duplicate"
    | "shell residue"
    | "purged text"
    | "rival replacements"
    | "over budget";
  /** The lesson, where there is one. */
  id?: string;
  detail: string;
  /** The command that settles it. */
  command: string;
}

async function preview({ content }: Lesson): Promise<string> {
  return excerpt(await redact(content.slice(0, MAX_LESSON_BYTES)), 100);
}

function residueIn(lesson: Lesson): Concern[] {
  const { id, bead, content } = lesson;
  const kind = "shell residue";
  const clean = withoutResidue(content);
  if (clean !== undefined) {
    const text = shellWord(printable(clean));
    const command = clean ? `hardwon edit ${id} -- ${text}` : `hardwon forget ${id}`;
    return [{ kind, id, detail: `ends in: ${excerpt(content.slice(clean.length), 80)}`, command }];
  }
  if (bead === cleanBead(lesson)) return [];
  const command = `hardwon edit ${id} --bead ${shellWord(cleanBead(lesson))}`;
  return [{ kind, id, detail: `its bead is: ${excerpt(bead, 80)}`, command }];
}

function unclearDate(id: string, place: string, ts: unknown): Concern {
  const written = excerpt(JSON.stringify(ts), 40);
  const guess = isoDay(Date.parse(`${ts} UTC`) / 1000 || nowInSeconds());
  const detail = `${place}: ts ${written} has no single reading. Check the day in this command`;
  return { kind: "unclear date", id, detail, command: `hardwon edit ${id} --date ${guess}` };
}

async function concernsInLine(
  line: Line,
  standing: Standing | undefined,
  hasSecret: boolean,
): Promise<Concern[]> {
  const { lesson, reading, fault } = line;
  const place = `${line.file}:${line.number}`;
  if (fault) {
    return [{
      kind: "unreadable line",
      detail: `${place}: ${fault}`,
      command: "hardwon tidy --set-aside",
    }];
  }
  if (!lesson || reading.kind !== "object") return [];
  const { id } = lesson;
  if (isPurged(standing)) {
    return [{ kind: "purged text", id, detail: `is back in ${place}`, command: "hardwon tidy" }];
  }
  if (hasSecret) {
    return [{
      kind: "secret",
      id,
      detail: await preview(lesson),
      command: `hardwon forget --purge ${id}`,
    }];
  }
  if (line.file === RETIRED || isRetired(standing)) return [];
  const { ts } = withKnownNames(reading.object);
  return [...residueIn(lesson), ...ts && lesson.ts === 0 ? [unclearDate(id, place, ts)] : []];
}

function textsIn({ reading }: Line): string {
  return reading.kind === "object" ? stringsIn(reading.object).join("\n\n") : "";
}

/** What is wrong with some lines of the store, each by itself. */
export async function concernsInLines(
  lines: Line[],
  standings: Map<string, Standing>,
): Promise<Concern[]> {
  const secrets = new Set(await withSecrets(lines, textsIn));
  const concerns: Concern[] = [];
  for (const line of lines) {
    const standing = standings.get(line.lesson?.id ?? "");
    concerns.push(...await concernsInLine(line, standing, secrets.has(line)));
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

/** Lessons that were each recorded in place of the same one, as on two branches, and are all live. */
export async function rivalReplacements(
  records: Standing[],
  standings: Map<string, Standing>,
  live: Map<string, Lesson>,
): Promise<Concern[]> {
  const concerns: Concern[] = [];
  const current = records.filter(({ id, revision, replacedBy }) =>
    replacedBy && revision === standings.get(id)?.revision
  );
  for (const [old, group] of Map.groupBy(current, ({ id }) => id)) {
    const ids = new Set(group.map(({ replacedBy }) => lastSuccessor(standings, replacedBy)));
    const [latest, ...rivals] = [...ids].flatMap((id) => live.get(id) ?? []).sort((a, b) =>
      b.ts - a.ts
    );
    if (!latest) continue;
    for (const rival of rivals) {
      const [own, other] = [await preview(rival), await preview(latest)];
      const detail = `"${own}" and ${latest.id} "${other}" both replace ${old}. Keep one`;
      concerns.push({
        kind: "rival replacements",
        id: rival.id,
        detail,
        command: `hardwon forget ${rival.id}`,
      });
    }
  }
  return concerns;
}

export async function alwaysOverBudget(project: Project): Promise<Concern[]> {
  return (await alwaysLessons(project)).beyond.map(({ id, content }) => ({
    kind: "over budget",
    id,
    detail: `does not fit the ${ALWAYS_BUDGET} characters that --always lessons share: ` +
      lessonStart(content),
    command: `hardwon rules ${id} --off --always`,
  }));
}
