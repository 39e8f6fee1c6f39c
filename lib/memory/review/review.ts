import type { Lesson } from "../../lesson/lesson.ts";
import { hasSecret } from "../../lesson/shown.ts";
import { cleanBead, withoutTrailingShell } from "../../lesson/trailing_shell.ts";
import type { Project } from "../../project/project.ts";
import { readStore, storeLines } from "../../store/contents.ts";
import { RETIRED, storeOf, storeSize } from "../../store/files.ts";
import { overlayOf } from "../../store/overlay.ts";
import {
  isRetired,
  readRetirement,
  type Retirement,
  retirementsOf,
} from "../../store/retirements.ts";
import { RepairFinder } from "../../store/tidy.ts";
import type { Rewording } from "../replace.ts";
import {
  alwaysOverBudget,
  type Concern,
  concernsInLessons,
  concernsInLine,
  concernsInRules,
  droppedWithCommits,
  rivalReplacements,
} from "./concerns.ts";

export interface Review {
  concerns: Concern[];
  lessonCount: number;
  isUntidy: boolean;
}

/** Goes through the store line by line, and keeps only each lesson's text, so that a large one fits. */
export async function reviewStore(
  project: Project,
  onProgress: (share: number) => void,
): Promise<Review> {
  const store = storeOf(project.root);
  const retirements = retirementsOf(store);
  const records: Retirement[] = [];
  const size = storeSize(store);
  const concerns: Concern[] = [];
  const lessons = new Map<string, Lesson>();
  const repairs = new RepairFinder(retirements);
  let done = 0;
  const hidden = new Set(overlayOf(store).hidden);
  for (const line of storeLines(store)) {
    const { lesson } = line;
    onProgress((done += line.bytes.length) / size);
    concerns.push(...concernsInLine(line, retirements.get(lesson?.id ?? "")));
    repairs.keptOf(line);
    const record = line.file === RETIRED && readRetirement(line.bytes);
    if (record) records.push(record);
    if (
      !lesson || hidden.has(lesson.json) || lessons.has(lesson.id) ||
      isRetired(retirements.get(lesson.id))
    ) continue;
    lessons.set(lesson.id, { ...lesson, json: "", key: "" });
  }
  const all = [
    ...concerns,
    ...concernsInLessons(project, [...lessons.values()]),
    ...rivalReplacements(records, retirements, lessons),
    ...droppedWithCommits(store),
    ...concernsInRules(project),
    ...await alwaysOverBudget(project),
  ];
  const distinct = new Map(
    all.map((concern) => [`${concern.kind} ${concern.id ?? concern.detail}`, concern]),
  );
  return {
    concerns: [...distinct.values()],
    lessonCount: lessons.size,
    isUntidy: repairs.found().length > 0 || hidden.size > 0,
  };
}

/** For each lesson that ends in shell text, its own words. One with a secret is left for a purge. */
export function withShellTrimmed(project: Project): Rewording[] {
  return readStore(storeOf(project.root)).lessons.flatMap((old) => {
    const content = withoutTrailingShell(old);
    return content && !hasSecret(old)
      ? [{ old, content, type: old.type, ts: old.ts, bead: cleanBead(old) }]
      : [];
  });
}
