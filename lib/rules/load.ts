/** The lessons that are rules. They need no index, so one works on the first call after a pull. */

import type { Lesson } from "../lesson/lesson.ts";
import { hasLessons, type Project, storesFor } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import { storeOf, storeStamp } from "../store/files.ts";
import { readCached, setCached } from "../support/cache.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { holdsIn } from "./files.ts";
import { ALWAYS_BUDGET, holdsOn, narrowed, type Rule, type RuledLesson } from "./rule.ts";

/** Its type, id and age take about this much. */
const FRAME_OF_A_LESSON = 45;

/** Without the rules that `add` would refuse, which only a hand could have written. */
export async function ruledLessons(project: Project): Promise<RuledLesson[]> {
  if (!hasLessons(project.root)) return [];
  const store = storeOf(project.root);
  const stamp = storeStamp(store);
  const name = `${fingerprint(project.root)}.rules.json`;
  const known = readCached<RuledLesson[]>(name, stamp);
  if (known) return known;
  const all = (await import("./stored.ts")).readRuledLessons(store).map((
    { lesson, rules },
  ) => ({
    lesson: { ...lesson, json: "", key: "", tags: [], isPersonal: project.isPersonal },
    rules,
  }));
  const ruled = all.length > 0 ? (await import("./problems.ts")).usableRules(all) : [];
  setCached(name, stamp, ruled);
  return ruled;
}

export async function rulesIn(stores: Project[]): Promise<RuledLesson[]> {
  return (await Promise.all(stores.map(ruledLessons))).flat();
}

/** The lessons for every context: the oldest that fit the store's budget, and the rest. */
export async function alwaysLessons(
  project: Project,
  place?: { branch(): string; folder?: string },
): Promise<{ within: Lesson[]; beyond: Lesson[] }> {
  const within: Lesson[] = [];
  const beyond: Lesson[] = [];
  let room = ALWAYS_BUDGET;
  const holds = (rule: Rule): boolean =>
    rule.on === "always" &&
    (!place || (holdsOn(rule, () => [place.branch()]) && holdsIn(rule, place.folder)));
  for (const { lesson } of narrowed(await ruledLessons(project), holds)) {
    const length = lesson.content.length + FRAME_OF_A_LESSON;
    (length <= room ? within : beyond).push(lesson);
    if (length <= room) room -= length;
  }
  return { within, beyond };
}

/** The rules in force, by their lesson's id. */
export async function rulesById(stores: Project[]): Promise<Map<string, Rule[]>> {
  return new Map((await rulesIn(stores)).map(({ lesson, rules }) => [lesson.id, rules]));
}

/** The stores whose rules hold. A project's settings decide only about its own. */
export function ruleStores(
  settings: Settings,
  project: Project,
  purpose: "areShown" | "stopCalls",
): Project[] {
  const isOn = !settings.disabledHooks.includes("auto-recall") &&
    (purpose === "areShown" || settings.refuseCalls);
  return storesFor(project).filter(({ isPersonal }) =>
    isPersonal ? settings.personalRules[purpose] : isOn
  );
}
