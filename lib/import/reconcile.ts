/** Compares what some documents say now with what the store has from them. */

import type { Lesson } from "../lesson/lesson.ts";
import { areNearlyTheSame, wordSet } from "../lesson/likeness.ts";
import type { Contents } from "../store/fold.ts";
import { isRetired } from "../store/retirements.ts";
import { wordCount } from "./markdown/passages.ts";

export interface DocumentLesson {
  id: string;
  content: string;
  /** Its text without the headings that it shares with its neighbours. */
  ownPart: string;
  document: string;
}

export interface Reconciliation {
  /** The new lessons whose text a person has forgotten, or a lesson with a rule still has. */
  forgotten: Set<string>;
  /** The lessons that no document has any more, each with what it became. */
  outdated: { lesson: Lesson; successor?: string }[];
  /** Those of them that stay, since they have a rule and no single successor. */
  ruled: Lesson[];
  /** The lessons that stay, but are now in other documents. */
  moved: { lesson: Lesson; documents: string[] }[];
}

/** A text's words alone, so that it is found also where an earlier release cut or spelt it otherwise. */
function phraseOf(text: string): string {
  return ` ${
    text.replace(/\sMore in \S+$/, "").replace(/\]\([^)]*\)|^\d+[.)] /gm, " ").toLowerCase().match(
      /[\p{L}\p{N}]+/gu,
    )?.join(" ")
  } `;
}

/** The new lessons of a lesson's documents that have its text, or else nearly that. */
function heirsOf(lesson: Lesson, fresh: DocumentLesson[]): DocumentLesson[] {
  const own = fresh.filter(({ document }) => lesson.documents.includes(document));
  // An earlier release may have torn what is now one lesson into pieces.
  const lines = lesson.content.split("\n").filter((line) => wordCount(line) > 0).map(phraseOf);
  const containing = own.filter(({ content }) => {
    const phrase = phraseOf(content);
    return lines.every((line) => phrase.includes(line));
  });
  if (containing.length > 0) return containing;
  const [whole, lastLine] = [
    lesson.content,
    lesson.content.replace(/\sMore in \S+$/, "").split("\n").findLast((line) =>
      wordCount(line) > 2
    ) ?? lesson.content,
  ].map(phraseOf);
  const sharing = own.filter(({ ownPart }) =>
    whole?.includes(phraseOf(ownPart)) || phraseOf(ownPart).includes(lastLine ?? "")
  );
  return sharing.length > 0 ? sharing : own.filter(({ content, ownPart }) => {
    const context = wordSet(content).difference(wordSet(ownPart));
    return areNearlyTheSame(wordSet(ownPart), wordSet(lesson.content).difference(context), true);
  });
}

function isFromOwnDocument({ documents, isFromOtherStore }: Lesson): boolean {
  return documents.length > 0 && !isFromOtherStore;
}

export function reconcile(
  now: DocumentLesson[],
  documents: string[],
  { lessons, retirements }: Contents,
  hasRule: (lesson: Lesson) => boolean,
): Reconciliation {
  const byId = Map.groupBy(now, ({ id }) => id);
  const fresh = now.filter(({ id }) => !lessons.has(id));
  const forgottenHere = [...retirements.values()].filter((retirement) =>
    isRetired(retirement) && !retirement.isOutdated && !byId.has(retirement.id)
  );
  const forgotten = new Set(
    forgottenHere.flatMap(({ lesson }) =>
      lesson && isFromOwnDocument(lesson) ? heirsOf(lesson, fresh) : []
    ).map(({ id }) => id),
  );
  // A solution or a decision record is one lesson, however much of it changes.
  const heirsAfterChange = (lesson: Lesson): DocumentLesson[] => {
    const [document] = lesson.documents;
    const own = now.filter((other) => other.document === document);
    const isAlone = own.length === 1 &&
      lessons.values().every((other) =>
        other === lesson || other.isFromOtherStore || !other.documents.includes(document ?? "")
      );
    return isAlone ? own : heirsOf(lesson, fresh);
  };
  const result: Reconciliation = { forgotten, outdated: [], ruled: [], moved: [] };
  for (const lesson of lessons.values().filter(isFromOwnDocument)) {
    const unread = lesson.documents.filter((name) => !documents.includes(name));
    const holders = new Set([
      ...unread,
      ...byId.get(lesson.id)?.map(({ document }) => document) ?? [],
    ]);
    if (holders.size > 0) {
      if (holders.symmetricDifference(new Set(lesson.documents)).size > 0) {
        result.moved.push({ lesson, documents: [...holders] });
      }
      continue;
    }
    const heirs = heirsAfterChange(lesson);
    if (heirs.length > 0 && heirs.every(({ id }) => forgotten.has(id))) continue;
    if (heirs.length === 1 || !hasRule(lesson)) {
      result.outdated.push({ lesson, successor: heirs.length === 1 ? heirs[0]?.id : undefined });
    } else if (heirs.length === 0) result.ruled.push(lesson);
    else for (const { id } of heirs) forgotten.add(id);
  }
  return result;
}
