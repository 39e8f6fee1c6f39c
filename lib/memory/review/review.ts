import type { Lesson } from "../../lesson/lesson.ts";
import type { Project } from "../../project/project.ts";
import { type Line, storeLines } from "../../store/contents.ts";
import { readStoreFile, RETIRED, storeOf, storeSize } from "../../store/files.ts";
import { isRetired, readStandings } from "../../store/standings.ts";
import { RepairFinder } from "../../store/tidy.ts";
import { type Concern, concernsInLessons, concernsInLines } from "./concerns.ts";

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
  const standings = readStandings(readStoreFile(store, RETIRED));
  const size = storeSize(store);
  const concerns: Concern[] = [];
  const lessons = new Map<string, Lesson>();
  const repairs = new RepairFinder();
  let done = 0;
  for (const batch of inBatches(storeLines(store))) {
    onProgress(done / size);
    concerns.push(...await concernsInLines(store, batch, standings));
    for (const line of batch) {
      const { lesson } = line;
      done += line.bytes.length;
      repairs.keptOf(line);
      if (!lesson || lessons.has(lesson.id) || isRetired(standings.get(lesson.id))) continue;
      lessons.set(lesson.id, { ...lesson, json: "", key: "" });
    }
  }
  const all = [...concerns, ...await concernsInLessons(project, [...lessons.values()])];
  const distinct = new Map(
    all.map((concern) => [`${concern.kind} ${concern.id ?? concern.detail}`, concern]),
  );
  return {
    concerns: [...distinct.values()],
    lessonCount: lessons.size,
    isUntidy: repairs.found().length > 0,
  };
}
