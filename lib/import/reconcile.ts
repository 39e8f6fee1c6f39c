/** Compares what some documents say now with what the store has from them. */
import type { Lesson } from "../lesson/lesson.ts";
import type { Contents } from "../store/fold.ts";
import { isPurged, isRetired } from "../store/retirements.ts";
import { formerIds, REWORDED, successorFinder, THE_SAME, type Wording } from "./successors.ts";

export interface DocumentLesson extends Wording {
  document: string;
}

export interface Reconciliation {
  /** The new lessons that a person has forgotten, in an earlier wording. */
  forgotten: Set<string>;
  /** The lessons that no document has any more, each with what it became. */
  outdated: { lesson: Lesson; successor?: string }[];
  /** Those of them that stay, since they have a rule and no clear successor. */
  ruled: Lesson[];
  /** The lessons that stay, but are now in other documents. */
  moved: { lesson: Lesson; documents: string[] }[];
}

export function reconcile(
  now: DocumentLesson[],
  documents: string[],
  contents: Contents,
  hasRule: (lesson: Lesson) => boolean,
): Reconciliation {
  const { retirements } = contents;
  const lessons = [...contents.lessons.values()];
  const wereRead = new Set(documents);
  const byId = Map.groupBy(now, ({ id }) => id);
  const stored = new Set(lessons.map(({ id }) => id));
  const byDocument = Map.groupBy(now, ({ document }) => document);
  const finders = new Map(
    [...byDocument].map(([name, own]) => [
      name,
      successorFinder(own.filter(({ id }) => !stored.has(id))),
    ]),
  );
  const successorOf = (lesson: Lesson, least: number): string | undefined =>
    lesson.documents.map((name) => {
      const [only, ...others] = byDocument.get(name) ?? [];
      const wasAlone = others.length === 0 && !stored.has(only?.id ?? "") &&
        lessons.every((other) => other === lesson || !other.documents.includes(name));
      const isWholeDocument = wasAlone &&
        (least === REWORDED || lesson.content.endsWith(`More in ${name}`));
      return isWholeDocument ? only?.id : finders.get(name)?.(lesson.content, least)?.id;
    }).find(Boolean);

  const retired = [...retirements.values()].filter((retirement) =>
    isRetired(retirement) && !retirement.isOutdated
  );
  const purged = new Set(retired.filter(isPurged).map(({ id }) => id));
  const forgotten = new Set([
    ...retired.flatMap(({ lesson }) =>
      lesson && !byId.has(lesson.id) && successorOf(lesson, THE_SAME) || []
    ),
    ...now.filter((wording) =>
      purged.size > 0 && !stored.has(wording.id) && formerIds(wording).some((id) => purged.has(id))
    ).map(({ id }) => id),
  ]);

  const result: Reconciliation = { forgotten, outdated: [], ruled: [], moved: [] };
  for (const lesson of lessons.filter(({ documents }) => documents.length > 0)) {
    const documents = [
      ...new Set([
        ...lesson.documents.filter((name) => !wereRead.has(name)),
        ...byId.get(lesson.id)?.map(({ document }) => document) ?? [],
      ]),
    ];
    const successor = documents.length === 0 ? successorOf(lesson, REWORDED) : undefined;
    if (documents.length > 0) {
      if (new Set(documents).symmetricDifference(new Set(lesson.documents)).size > 0) {
        result.moved.push({ lesson, documents });
      }
    } else if (successor && forgotten.has(successor)) continue;
    else if (!successor && hasRule(lesson)) result.ruled.push(lesson);
    else result.outdated.push({ lesson, successor });
  }
  return result;
}
