import type { Lesson } from "../lesson/lesson.ts";
import type { Project } from "../project/project.ts";
import { withIndex } from "../search/index/open_index.ts";
import { localLessonsLike, readStore, retiredLesson, retirementsOf } from "../store/contents.ts";
import { liveLesson } from "../store/fold.ts";
import { latestEntries, lessonOfEntry, readJournal } from "../store/journal.ts";
import { noTextError, type Retirement } from "../store/retirements.ts";
import { inScopeOf, type Store, storesFor } from "../store/store.ts";
import { distinctBy } from "../support/lists.ts";

export interface Found {
  id: string;
  /** Absent once it is purged, and where a record withholds a text that this clone never had. */
  lesson?: Lesson;
  isRetired: boolean;
  isWithheld?: boolean;

  replacedBy?: string;
  /** Why it was retired, where someone said. */
  reason?: string;
}

export interface Located extends Found {
  store: Store;
}

/** The live lessons whose id has this prefix. A current index spares reading the whole store. */
function liveLessons(store: Store, start: string): Lesson[] {
  const indexed = withIndex(
    store,
    { budgetMs: 0 },
    (index) => index.isComplete() ? index.lessons(index.docsWithId(start)) : undefined,
  );
  return indexed ?? [...readStore(store).lessons.values()].filter(({ id }) => id.startsWith(start));
}

function toFound(
  store: Store,
  id: string,
  lesson: Lesson | undefined,
  retirement: Retirement | undefined,
): Found {
  const live = liveLesson(lesson, retirement);
  return {
    id,
    lesson: live ?? (retirement && retiredLesson(store, retirement)),
    isRetired: !live,
    isWithheld: retirement?.isWithheld,
    replacedBy: retirement?.replacedBy,
    reason: retirement?.reason,
  };
}

/** Every lesson, live or retired, whose id has this prefix. */
function lessonsStarting(store: Store, start: string): Found[] {
  const live = new Map((liveLessons(store, start)).map((lesson) => [lesson.id, lesson]));
  const retirements = retirementsOf(store);
  const ids = new Set([...live.keys(), ...retirements.keys().filter((id) => id.startsWith(start))]);
  if (ids.size > 0) {
    return [...ids].map((id) => toFound(store, id, live.get(id), retirements.get(id)));
  }
  return latestEntries(readJournal(store)).filter(({ id }) => id.startsWith(start))
    .map((entry) => ({ id: entry.id, lesson: lessonOfEntry(entry), isRetired: true })).filter((
      { lesson },
    ) => lesson);
}

const NAMED_IDS = 5;

/** Every lesson whose id starts with the prefix, once for each store that has it. */
function lookUpInEachStore(project: Project, prefix: string): Located[] {
  const start = prefix.trim().toLowerCase();
  return (start ? storesFor(project) : []).flatMap((store) =>
    lessonsStarting(store, start).map((found) => ({
      ...found,
      store,
      lesson: found.lesson && inScopeOf(store, found.lesson),
    }))
  );
}

/** The lesson, live or retired, whose id starts with the prefix. Throws unless there is just one. */
export function lookUp(project: Project, prefix: string): Located {
  const all = lookUpInEachStore(project, prefix);
  // One text may be in both stores. The live one is meant, and else the project's.
  const ranked = all.toSorted((a, b) => Number(a.isRetired) - Number(b.isRetired));
  const [found, ...others] = distinctBy(ranked, ({ id }) => id);
  if (!found) {
    throw new Error(`no lesson has the id "${prefix}". Find ids with: hardwon recall --ids WORDS`);
  }
  if (others.length === 0) return found;
  const some = [found, ...others].slice(0, NAMED_IDS).map(({ id }) => id).join(", ");
  throw new Error(`"${prefix}" starts ${others.length + 1} ids (${some}). Give more of the id.`);
}

/** The lesson as it stands now. A change asks this again, once it has the lock. */
export function lookUpAgain(store: Store, { id, lesson }: Found): Found {
  const line = lesson &&
    localLessonsLike(store, [lesson.content]).findLast((other) => other.id === id);
  const retirement = retirementsOf(store).get(id);
  return line || retirement
    ? toFound(store, id, line, retirement)
    : { id, lesson, isRetired: true };
}

/** Returns the lesson with its text, and throws where it was purged. */
export function requireText<T extends Found>(found: T): T & { lesson: Lesson } {
  if (!found.lesson) throw noTextError(found);
  return { ...found, lesson: found.lesson };
}

/** Returns the lesson, and throws where it is retired. */
export function requireLive<T extends Found>(found: T): T & { lesson: Lesson } {
  if (requireText(found).isRetired) {
    const successor = found.replacedBy ? `, and replaced by ${found.replacedBy}` : "";
    throw new Error(
      `lesson ${found.id} is retired${successor}. Bring it back with: hardwon restore ${found.id}`,
    );
  }
  return requireText(found);
}

/** Those of the lessons, live or retired, that the project still has. */
export function lessonsById(store: Store, ids: string[]): Map<string, Lesson> {
  if (ids.length === 0) return new Map();

  const inUse = withIndex(
    store,
    {},
    (index) => index.lessons(ids.flatMap((id) => index.docsWithId(id))),
  );
  const retired = [...retirementsOf(store).values()].filter(({ id }) => ids.includes(id))
    .flatMap((retirement) => retiredLesson(store, retirement) ?? []);
  return new Map([...retired, ...inUse].map((lesson) => [lesson.id, lesson]));
}

/** Each lesson once. One id that does not fit fails them all, before anything is changed. */
export function lookUpAll(project: Project, prefixes: string[]): Located[] {
  return distinctBy(prefixes.map((prefix) => lookUp(project, prefix)), ({ id }) => id);
}

export function byStore(all: Located[]): [Store, Located[]][] {
  return [...Map.groupBy(all, ({ store }) => store.root).values()]
    .flatMap((own): [Store, Located[]][] => own[0] ? [[own[0].store, own]] : []);
}

/** These lessons, once for each store that has them. */
export function inEachStore(project: Project, found: Found[]): Located[] {
  return found.flatMap(({ id }) => lookUpInEachStore(project, id));
}
