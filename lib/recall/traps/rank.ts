/** Which lessons are about the errors that are likeliest to come again. */

import type { PastError } from "../../history/errors.ts";
import type { HistoryEvent } from "../../history/events.ts";
import type { Lesson } from "../../lesson/lesson.ts";

/** What is left of an error's weight after a session without it. */
const FADING = 0.9;
/**
 * The weight fades more slowly in a session that was warned, since the warning may be why the error
 * stayed away.
 */
const FADING_WHILE_WARNED = 0.99;
/** An error whose weight falls below this is no trap any more. */
const LEAST_WEIGHT = 0.02;

export function errorsOf(lesson: Lesson, errors: PastError[]): PastError[] {
  return errors.filter(({ signature, lessons }) =>
    signature === lesson.error?.signature || lessons.includes(lesson.id)
  );
}

/**
 * The times at which sessions had the lesson's error. Teammates' sessions are dated to the lesson's
 * own time.
 */
function hitsOf(lesson: Lesson, errors: PastError[]): number[] {
  const failures = errorsOf(lesson, errors).flatMap(({ failures }) => failures);
  const own = [...new Map(failures.map(({ conversation, time }) => [conversation, time])).values()];
  const elsewhere = (lesson.error?.sessions ?? 0) -
    own.filter((time) => time <= lesson.ts + 1).length;
  return [...own, ...Array<number>(Math.max(0, elsewhere)).fill(lesson.ts)];
}

function trapWeight(
  lesson: Lesson,
  errors: PastError[],
  starts: HistoryEvent<"started">[],
): number {
  const hits = hitsOf(lesson, errors).sort((a, b) => a - b);
  const whileWarned = hits.length > 1 ? FADING_WHILE_WARNED : FADING;
  let weight = 0;
  let counted = 0;
  for (const { time, traps } of starts) {
    for (; (hits[counted] ?? Infinity) < time; counted++) weight++;
    if (weight > 0) weight *= traps.includes(lesson.id) ? whileWarned : FADING;
  }
  return weight + hits.length - counted;
}

/** The likeliest first, and one lesson for each error: the newest, which may correct the others. */
export function rankTraps(
  lessons: Lesson[],
  errors: PastError[],
  starts: HistoryEvent<"started">[],
): Lesson[] {
  const taken = new Set<string>();
  const current = lessons.toSorted((a, b) => b.ts - a.ts).filter((lesson) => {
    const own = [
      lesson.error?.signature ?? [],
      errorsOf(lesson, errors).map(({ signature }) => signature),
    ].flat();
    const isNew = own.some((signature) => !taken.has(signature));
    for (const signature of own) taken.add(signature);
    return isNew;
  });
  return current.map((lesson) => ({ lesson, weight: trapWeight(lesson, errors, starts) }))
    .filter(({ weight }) => weight >= LEAST_WEIGHT).sort((a, b) => b.weight - a.weight)
    .map(({ lesson }) => lesson);
}
