import type { Lesson } from "../lesson/lesson.ts";
import { hasLessons, type Project } from "../project/project.ts";
import { withIndex } from "../search/index/open_index.ts";
import { readStore } from "../store/contents.ts";
import { type Store, storeOf } from "../store/files.ts";
import { isRetired, purgedError, standingsOf } from "../store/standings.ts";

export interface Found {
  id: string;
  /** Absent once it is purged. */
  lesson?: Lesson;
  isRetired: boolean;
  replacedBy?: string;
}

/** The lessons whose id starts so. An index that is up to date spares reading the whole store. */
async function liveLessons(store: Store, start: string): Promise<Lesson[]> {
  const indexed = await withIndex(
    store,
    { budgetMs: 0 },
    (index) => index.isComplete(store) ? index.lessons(index.docsWithId(start)) : undefined,
  );
  return indexed ?? readStore(store).lessons.filter(({ id }) => id.startsWith(start));
}

const NAMED_IDS = 5;

/** The lesson, live or retired, whose id starts with the prefix. Throws unless there is just one. */
export async function lookUp(project: Project, prefix: string): Promise<Found> {
  const store = storeOf(project.root);
  const start = prefix.trim().toLowerCase();
  const live = start ? await liveLessons(store, start) : [];
  const standings = standingsOf(store);
  const known = new Set([...live.map(({ id }) => id), ...standings.keys()]);
  const ids = [...known].filter((id) => start && id.startsWith(start));
  const [id] = ids;
  if (id === undefined) {
    throw new Error(`no lesson has the id "${prefix}". Find ids with: hardwon recall --ids WORDS`);
  }
  if (ids.length > 1) {
    const some = ids.slice(0, NAMED_IDS).join(", ");
    throw new Error(`"${prefix}" starts ${ids.length} ids (${some}). Give more of the id.`);
  }
  const standing = standings.get(id);
  return {
    id,
    lesson: live[0] ?? standing?.lesson,
    isRetired: isRetired(standing),
    replacedBy: standing?.replacedBy,
  };
}

/** As `lookUp`, for a use that needs the text. */
export async function lookUpWhole(
  project: Project,
  prefix: string,
): Promise<Found & { lesson: Lesson }> {
  const found = await lookUp(project, prefix);
  if (!found.lesson) throw purgedError(found.id);
  return { ...found, lesson: found.lesson };
}

/** As `lookUp`, for a change that only a lesson in use can take. */
export async function lookUpLive(
  project: Project,
  prefix: string,
): Promise<Found & { lesson: Lesson }> {
  const found = await lookUpWhole(project, prefix);
  if (found.isRetired) {
    throw new Error(
      `lesson ${found.id} is retired. Bring it back with: hardwon restore ${found.id}`,
    );
  }
  return found;
}

/** The texts of those of the lessons, live or retired, that the project still has. */
export async function contentsById(project: Project, ids: string[]): Promise<Map<string, string>> {
  if (!hasLessons(project.root) || ids.length === 0) return new Map();
  const store = storeOf(project.root);
  const live = await withIndex(
    store,
    {},
    (index) => index.lessons(ids.flatMap((id) => index.docsWithId(id))),
  );
  const retired = [...standingsOf(store).values()].flatMap(({ lesson }) => lesson ?? []);
  return new Map([...retired, ...live].map(({ id, content }) => [id, content]));
}

/** Each lesson once. One id that does not fit fails them all, before anything is changed. */
export async function lookUpAll(project: Project, prefixes: string[]): Promise<Found[]> {
  const all = new Map<string, Found>();
  for (const prefix of prefixes) {
    const found = await lookUp(project, prefix);
    all.set(found.id, found);
  }
  return [...all.values()];
}
