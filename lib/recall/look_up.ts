import type { Lesson } from "../lesson/lesson.ts";
import { type Project, storesFor } from "../project/project.ts";
import { withIndex } from "../search/index/open_index.ts";
import { localLessonsLike, readStore, retirementsOf } from "../store/contents.ts";
import { type Store, storeOf } from "../store/files.ts";
import { latestEntries, lessonOfEntry, readJournal } from "../store/journal.ts";
import { isRetired, purgedError, type Retirement } from "../store/retirements.ts";
import { distinctBy } from "../support/lists.ts";

export interface Found {
  id: string;
  /** Absent once it is purged. */
  lesson?: Lesson;
  isRetired: boolean;

  replacedBy?: string;
  /** Why it was retired, where someone said. */
  reason?: string;
}

export interface Located extends Found {
  /** The project, or the personal store. */
  store: Project;
}

/** The lessons whose id starts so. An index that is up to date spares reading the whole store. */
async function liveLessons(store: Store, start: string): Promise<Lesson[]> {
  const indexed = await withIndex(
    store,
    { budgetMs: 0 },
    (index) => index.isComplete(store) ? index.lessons(index.docsWithId(start)) : undefined,
  );
  return indexed ?? [...readStore(store).lessons.values()].filter(({ id }) => id.startsWith(start));
}

function toFound(
  id: string,
  lesson: Lesson | undefined,
  retirement: Retirement | undefined,
): Found {
  return {
    id,
    lesson: isRetired(retirement) ? retirement?.lesson : lesson ?? retirement?.lesson,
    isRetired: isRetired(retirement),
    replacedBy: retirement?.replacedBy,
    reason: retirement?.reason,
  };
}

/** Every lesson, live or not, whose id starts so. */
async function lessonsStarting(store: Store, start: string): Promise<Found[]> {
  const live = new Map((await liveLessons(store, start)).map((lesson) => [lesson.id, lesson]));
  const retirements = retirementsOf(store);
  const ids = new Set([...live.keys(), ...retirements.keys().filter((id) => id.startsWith(start))]);
  if (ids.size > 0) return [...ids].map((id) => toFound(id, live.get(id), retirements.get(id)));
  return latestEntries(readJournal(store)).filter(({ id }) => id.startsWith(start))
    .map((entry) => ({ id: entry.id, lesson: lessonOfEntry(entry), isRetired: true })).filter((
      { lesson },
    ) => lesson);
}

const NAMED_IDS = 5;

/** Every lesson whose id starts with the prefix, once for each store that has it. */
async function lookUpInEachStore(project: Project, prefix: string): Promise<Located[]> {
  const start = prefix.trim().toLowerCase();
  const all: Located[] = [];
  for (const store of start ? storesFor(project) : []) {
    for (const found of await lessonsStarting(storeOf(store.root), start)) {
      all.push({
        ...found,
        store,
        lesson: found.lesson && { ...found.lesson, isPersonal: store.isPersonal },
      });
    }
  }
  return all;
}

/** The lesson, live or retired, whose id starts with the prefix. Throws unless there is just one. */
export async function lookUp(project: Project, prefix: string): Promise<Located> {
  const all = await lookUpInEachStore(project, prefix);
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
export function lookUpAgain(project: Project, { id, lesson }: Found): Found {
  const store = storeOf(project.root);
  const line = lesson &&
    localLessonsLike(store, [lesson.content]).findLast((other) => other.id === id);
  const found = toFound(id, line, retirementsOf(store).get(id));
  return found.lesson || found.isRetired ? found : { id, lesson, isRetired: true };
}

/** For a use that needs the text. */
export function whole<T extends Found>(found: T): T & { lesson: Lesson } {
  if (!found.lesson) throw purgedError(found.id);
  return { ...found, lesson: found.lesson };
}

/** For a change that only a lesson in use can take. */
export function live<T extends Found>(found: T): T & { lesson: Lesson } {
  if (whole(found).isRetired) {
    const successor = found.replacedBy ? `, and replaced by ${found.replacedBy}` : "";
    throw new Error(
      `lesson ${found.id} is retired${successor}. Bring it back with: hardwon restore ${found.id}`,
    );
  }
  return whole(found);
}

/** Those of the lessons, live or retired, that the project still has. */
export async function lessonsById(project: Project, ids: string[]): Promise<Map<string, Lesson>> {
  if (ids.length === 0) return new Map();
  const store = storeOf(project.root);
  const inUse = await withIndex(
    store,
    {},
    (index) => index.lessons(ids.flatMap((id) => index.docsWithId(id))),
  );
  const retired = [...retirementsOf(store).values()].flatMap(({ lesson }) => lesson ?? []);
  return new Map([...retired, ...inUse].map((lesson) => [lesson.id, lesson]));
}

/** Each lesson once. One id that does not fit fails them all, before anything is changed. */
export async function lookUpAll(project: Project, prefixes: string[]): Promise<Located[]> {
  const all = new Map<string, Located>();
  for (const prefix of prefixes) {
    const found = await lookUp(project, prefix);
    all.set(found.id, found);
  }
  return [...all.values()];
}

export function byStore(all: Located[]): [Project, Located[]][] {
  return [...Map.groupBy(all, ({ store }) => store.root).values()]
    .flatMap((own): [Project, Located[]][] => own[0] ? [[own[0].store, own]] : []);
}

/** These lessons, once for each store that has them. */
export async function inEachStore(project: Project, found: Found[]): Promise<Located[]> {
  const all: Located[] = [];
  for (const { id } of found) all.push(...await lookUpInEachStore(project, id));
  return all;
}
