import type { Lesson } from "../../lesson/lesson.ts";
import { cleanBead, withoutResidue } from "../../lesson/residue.ts";
import { withSecrets } from "../../lesson/secrets/redact.ts";
import type { Project } from "../../project/project.ts";
import { type Line, liveAmong, readStore, storeLines } from "../../store/contents.ts";
import { RETIRED, storeOf, storeSize } from "../../store/files.ts";
import { isRetired, readStanding, type Standing, standingsOf } from "../../store/standings.ts";
import { RepairFinder } from "../../store/tidy.ts";
import type { Rewording } from "../replace.ts";
import {
  alwaysOverBudget,
  type Concern,
  concernsInLessons,
  concernsInLines,
  rivalReplacements,
} from "./concerns.ts";

export interface Review {
  concerns: Concern[];
  lessonCount: number;
  isUntidy: boolean;
}

const BATCH_LINES = 200;

function* inBatches(lines: Generator<Line>): Generator<Line[]> {
  let batch: Line[] = [];
  for (const line of lines) {
    if (batch.push(line) < BATCH_LINES) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/** Goes through the store in batches, and keeps only each lesson's text, so that a large one fits. */
export async function reviewStore(
  project: Project,
  onProgress: (share: number) => void,
): Promise<Review> {
  const store = storeOf(project.root);
  const standings = standingsOf(store);
  const records: Standing[] = [];
  const size = storeSize(store);
  const concerns: Concern[] = [];
  const lessons = new Map<string, Lesson>();
  const repairs = new RepairFinder(standings);
  let done = 0;
  for (const batch of inBatches(storeLines(store))) {
    onProgress(done / size);
    concerns.push(...await concernsInLines(batch, standings));
    for (const line of batch) {
      const { lesson } = line;
      done += line.bytes.length;
      repairs.keptOf(line);
      const record = line.file === RETIRED && readStanding(line.bytes);
      if (record) records.push(record);
      if (!lesson || lessons.has(lesson.id) || isRetired(standings.get(lesson.id))) continue;
      lessons.set(lesson.id, { ...lesson, json: "", key: "" });
    }
  }
  const all = [
    ...concerns,
    ...await concernsInLessons(project, [...lessons.values()]),
    ...await rivalReplacements(records, standings, lessons),
    ...await alwaysOverBudget(project),
  ];
  const distinct = new Map(
    all.map((concern) => [`${concern.kind} ${concern.id ?? concern.detail}`, concern]),
  );
  return {
    concerns: [...distinct.values()],
    lessonCount: lessons.size,
    isUntidy: repairs.found().length > 0,
  };
}

/** For each lesson that ends in shell text, its own words. One with a secret is left for a purge. */
export async function withResidueTrimmed(project: Project): Promise<Rewording[]> {
  const { lines, standings } = readStore(storeOf(project.root));
  const rewordings = liveAmong(lines.filter(({ file }) => file !== RETIRED), standings).flatMap(
    (old) => {
      const content = withoutResidue(old.content);
      return content ? [{ old, content, type: old.type, ts: old.ts, bead: cleanBead(old) }] : [];
    },
  );
  const secrets = await withSecrets(rewordings, ({ old }) => old.content);
  return rewordings.filter((rewording) => !secrets.includes(rewording));
}
