import { keyFor, lessonId, plainKey } from "../lesson/identity.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { nowInSeconds } from "../support/time.ts";
import { localLessonsLike, retirementsOf } from "./contents.ts";
import type { CleanDraft } from "./draft.ts";
import { ACTIVE, checkSize, RETIRED } from "./files.ts";
import { liveLesson } from "./fold.ts";
import { sizeOfLines } from "./lines.ts";
import { lessonIn, readLine } from "./parse_line.ts";
import { isPurged, retirementLine } from "./retirements.ts";
import type { Store } from "./store.ts";
import { localEntries } from "./unshared.ts";
import { changeStore } from "./writer.ts";

export interface Outcome {
  id: string;
  draft: CleanDraft;
  status: "added" | "duplicate" | "retired" | "purged";
}

interface Plan {
  outcomes: Outcome[];
  /** What to append to the active file. */
  lines: Buffer[];
  /** And to the retired file. */
  revivals: Buffer[];
}

/** Which retired lessons come back by being added: none, those that an import retired, or all. */
export type Revival = "none" | "outdated" | "all";

/** What adding the drafts would do. */
export function planAddition(store: Store, drafts: CleanDraft[], revives: Revival = "none"): Plan {
  const contents = drafts.flatMap(({ content, original }) => [content, original.content]);
  const wantedKeys = drafts.map(plainKey).filter((key) => !key.endsWith("-"));
  // Adding an unshared lesson's text openly is how it is shared.
  const isShared = drafts.every(({ fields }) => !fields.private);
  const hidden = new Set(isShared ? localEntries(store).unshared.map(({ id }) => id) : []);
  const stored = localLessonsLike(store, contents, wantedKeys).filter(({ id }) => !hidden.has(id));
  const retirements = retirementsOf(store);
  for (const id of hidden) retirements.delete(id);
  const linesById = new Map(stored.map((lesson) => [lesson.id, lesson]));
  const keys = new Set(stored.map(({ key }) => key));
  const lines: Buffer[] = [];
  const revivals: Buffer[] = [];
  const outcomes = drafts.map((draft): Outcome => {
    const id = lessonId(draft);
    const known = [id, lessonId(draft.original)].find((candidate) =>
      linesById.has(candidate) || retirements.has(candidate)
    );
    const retirement = retirements.get(known ?? id);
    if (known && liveLesson(linesById.get(known), retirement)) {
      return { id: known, draft, status: "duplicate" };
    }
    const isOutdated = revives === "outdated" && retirement?.isOutdated;
    if (known && revives !== "all" && !isOutdated) {
      return { id: known, draft, status: isPurged(retirement) ? "purged" : "retired" };
    }
    const key = keyFor(draft, (candidate) => keys.has(candidate));
    const line = Buffer.from(
      JSON.stringify({ key, type: draft.type, content: draft.content, ...draft.fields }),
    );
    const lesson = lessonIn(readLine(line));
    if (lesson) linesById.set(id, lesson);
    keys.add(key);
    lines.push(line);
    if (retirement?.id === id) {
      const next = { id, revision: retirement.revision + 1, replacedBy: "", lesson, isOutdated };
      retirements.set(id, next);
      revivals.push(retirementLine(next, nowInSeconds()));
    }
    return { id, draft, status: "added" };
  });
  return { outcomes, lines, revivals };
}

/** Stores the drafts that are new. Once it returns, they are on disk. */
export function addLessons(
  store: Store,
  drafts: CleanDraft[],
  revives: Revival = "none",
): { outcomes: Outcome[] } {
  return changeStore(store, ({ append }) => {
    const { outcomes, lines, revivals } = planAddition(store, drafts, revives);
    checkSize(store, sizeOfLines(lines));
    append(RETIRED, revivals);
    append(ACTIVE, lines);
    return { outcomes };
  });
}

/** The live lesson that a draft was stored as, or found to be. */
export function storedAs(store: Store, { id, draft }: Outcome): Lesson {
  const lesson =
    localLessonsLike(store, [draft.content, draft.original.content]).findLast((other) =>
      other.id === id
    ) ??
      retirementsOf(store).get(id)?.lesson;
  if (!lesson) throw new Error(`another program removed lesson ${id} just now. Try again.`);
  return lesson;
}
