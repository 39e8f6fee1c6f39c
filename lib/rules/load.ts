/** The lessons that are rules. They need no index, so one works on the first call after a pull. */

import defer * as usable from "./usable.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { hasLessons, type Project } from "../project/project.ts";
import type { Settings } from "../project/settings.ts";
import { storeStamp } from "../store/files.ts";
import { type Store, storesFor } from "../store/store.ts";
import { cached } from "../support/cache.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { holdsIn } from "./file_pattern.ts";
import { ALWAYS_BUDGET, filterRules, holdsOn, type Rule, type RuledLesson } from "./rule.ts";

/** Its type, id and age take about this much. */
const FRAME_OF_A_LESSON = 45;

/** One hook asks several times. */
const loaded = new Map<string, { stamp: string; ruled: RuledLesson[] }>();

/** From a cache, so that the code which reads a store is loaded only after a change. */
export function ruledLessons(store: Store): RuledLesson[] {
  if (!hasLessons(store.root)) return [];
  const stamp = storeStamp(store);
  const known = loaded.get(store.root);
  if (known?.stamp === stamp) return known.ruled;
  const ruled = cached(
    `${fingerprint(store.root)}.rules.json`,
    stamp,
    () => usable.readUsableRules(store),
  );
  loaded.set(store.root, { stamp, ruled });
  return ruled;
}

export function rulesIn(stores: Store[]): RuledLesson[] {
  return stores.flatMap(ruledLessons);
}

/** The lessons for every context: the oldest that fit the store's budget, and the rest. */
export function alwaysLessons(
  store: Store,
  place?: { branch(): string; folder?: string },
): { within: Lesson[]; beyond: Lesson[] } {
  const within: Lesson[] = [];
  const beyond: Lesson[] = [];
  let remaining = ALWAYS_BUDGET;
  const holds = (rule: Rule): boolean =>
    rule.on === "always" &&
    (!place || (holdsOn(rule, () => [place.branch()]) && holdsIn(rule, place.folder)));
  for (const { lesson } of filterRules(ruledLessons(store), holds)) {
    const length = lesson.content.length + FRAME_OF_A_LESSON;
    (length <= remaining ? within : beyond).push(lesson);
    if (length <= remaining) remaining -= length;
  }
  return { within, beyond };
}

/** The rules in force, by their lesson's id. */
export function rulesById(stores: Store[]): Map<string, Rule[]> {
  return new Map((rulesIn(stores)).map(({ lesson, rules }) => [lesson.id, rules]));
}

/** The stores whose rules hold. A project's settings decide only about its own. */
export function ruleStores(
  settings: Settings,
  project: Project,
  purpose: "areShown" | "stopCalls",
): Store[] {
  const isOn = !settings.disabledHooks.includes("auto-recall") &&
    (purpose === "areShown" || settings.refuseCalls);
  return storesFor(project).filter(({ scope }) =>
    scope === "personal" ? settings.personalRules[purpose] : isOn
  );
}
