/** The lessons that are rules. They need no index, so one works on the first call after a pull. */

import { mayRun, unquoted } from "../command/may_run.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { ALWAYS_BUDGET, type Rule } from "../lesson/rules.ts";
import { hasLessons, type Project } from "../project/project.ts";
import { storeOf } from "../store/files.ts";
import type { RuledLesson } from "../store/ruled_lessons.ts";
import { storeStamp } from "../store/stamp.ts";
import { readCached, setCached } from "../support/cache.ts";
import { fingerprint } from "../support/fingerprint.ts";

/** Its type, id and age take about this much. */
const FRAME_OF_A_LESSON = 45;

function cacheName({ root }: Project): string {
  return `${fingerprint(root)}.rules.json`;
}

export async function ruledLessons(project: Project): Promise<RuledLesson[]> {
  if (!hasLessons(project.root)) return [];
  const store = storeOf(project.root);
  const stamp = storeStamp(store);
  const known = readCached<RuledLesson[]>(cacheName(project), stamp);
  if (known) return known;
  const { readRuledLessons } = await import("../store/ruled_lessons.ts");
  const ruled = readRuledLessons(store).map(({ lesson, rules }) => ({
    lesson: { ...lesson, json: "" },
    rules,
  }));
  setCached(cacheName(project), stamp, ruled);
  return ruled;
}

/** Each lesson with just those of its rules that fit, if any does. */
function narrowed(all: RuledLesson[], fits: (rule: Rule) => boolean): RuledLesson[] {
  return all.map(({ lesson, rules }) => ({ lesson, rules: rules.filter(fits) })).filter((
    { rules },
  ) => rules.length > 0);
}

export async function rulesForCommand(project: Project, line: string): Promise<RuledLesson[]> {
  const bare = unquoted(line);
  const likely = narrowed(
    await ruledLessons(project),
    ({ on, pattern }) => on === "command" && mayRun(bare, pattern),
  );
  if (likely.length === 0) return [];
  const invocations = (await import("../command/read.ts")).readCommands(line);
  if (!invocations) throw new Error("a command was too long or too nested to check against rules");
  const { matchesAny } = await import("../command/pattern.ts");
  return narrowed(likely, ({ pattern }) => matchesAny(invocations, pattern));
}

/** The paths are relative to the checkout. */
export async function rulesForFiles(project: Project, paths: string[]): Promise<RuledLesson[]> {
  const onFiles = narrowed(await ruledLessons(project), ({ on }) => on === "file");
  if (onFiles.length === 0) return [];
  const { fileFits } = await import("../lesson/file_rules.ts");
  return narrowed(onFiles, ({ pattern }) => paths.some((path) => fileFits(pattern, path)));
}

/** The lessons for every context: the oldest that fit the budget, and the rest. */
export async function alwaysLessons(
  project: Project,
): Promise<{ within: Lesson[]; beyond: Lesson[] }> {
  const within: Lesson[] = [];
  const beyond: Lesson[] = [];
  let room = ALWAYS_BUDGET;
  for (const { lesson } of narrowed(await ruledLessons(project), ({ on }) => on === "always")) {
    const length = lesson.content.length + FRAME_OF_A_LESSON;
    (length <= room ? within : beyond).push(lesson);
    if (length <= room) room -= length;
  }
  return { within, beyond };
}
