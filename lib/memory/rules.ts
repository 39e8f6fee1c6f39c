/** The lessons that are rules. They need no index, so one works on the first call after a pull. */

import { join } from "node:path";
import type { Lesson } from "../lesson/lesson.ts";
import { ALWAYS_BUDGET, type Rule } from "../lesson/rules.ts";
import { hasLessons, type Project } from "../project/project.ts";
import { settleCopy } from "../store/copy/settle.ts";
import { storeOf } from "../store/files.ts";
import type { RuledLesson } from "../store/ruled_lessons.ts";
import { sourcesOf } from "../store/sources.ts";
import { readJsonCache, writeCache } from "../support/cache.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { cacheFolder } from "../support/user_folders.ts";
import { VERSION } from "../support/version.ts";

export type Ruled = RuledLesson;

/** Its type, id and age take about this much. */
const FRAME_OF_A_LESSON = 45;

function rulesCache({ root }: Project): string {
  return join(cacheFolder(), `${fingerprint(root)}.rules.json`);
}

export async function ruledLessons(project: Project): Promise<Ruled[]> {
  if (!hasLessons(project.root)) return [];
  const store = storeOf(project.root);
  await settleCopy(store);
  const stamp = [VERSION, ...sourcesOf(store).map((source) => source.stamp())].join(" ");
  const cached = readJsonCache(rulesCache(project));
  if (cached.stamp === stamp && Array.isArray(cached.ruled)) return cached.ruled;
  const { readRuledLessons } = await import("../store/ruled_lessons.ts");
  const ruled = readRuledLessons(store).map(({ lesson, rules }) => ({
    lesson: { ...lesson, json: "" },
    rules,
  }));
  writeCache(rulesCache(project), JSON.stringify({ stamp, ruled }));
  return ruled;
}

/** Each lesson with just those of its rules that fit, if any does. */
function narrowed(all: Ruled[], fits: (rule: Rule) => boolean): Ruled[] {
  return all.map(({ lesson, rules }) => ({ lesson, rules: rules.filter(fits) })).filter((
    { rules },
  ) => rules.length > 0);
}

/** Whether the line has the program's name at all. Most have not, and need no parser. */
function mayRun(line: string, pattern: string): boolean {
  const program = /[^\s/]*(?=\s|$)/.exec(pattern.trim().replace(/["'\\]/g, ""))?.[0] ?? "";
  return program.split("*").every((piece) => line.includes(piece));
}

export async function rulesForCommand(project: Project, line: string): Promise<Ruled[]> {
  const unquoted = line.replace(/\\\n|["'\\]/g, "");
  const likely = narrowed(
    await ruledLessons(project),
    ({ on, pattern }) => on === "command" && mayRun(unquoted, pattern),
  );
  if (likely.length === 0) return [];
  const runs = (await import("../lesson/command_rules.ts")).commandMatcher(line);
  return narrowed(likely, ({ pattern }) => runs(pattern));
}

/** The paths are relative to the checkout. */
export async function rulesForFiles(project: Project, paths: string[]): Promise<Ruled[]> {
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
