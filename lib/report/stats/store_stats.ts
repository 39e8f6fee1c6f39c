import type { Project } from "../../project/project.ts";
import { readStore } from "../../store/contents.ts";
import { isRetired } from "../../store/retirements.ts";
import { storeOf } from "../../store/store.ts";
import { isoDay } from "../../support/time.ts";
import type { Counts } from "./tally.ts";

export interface StoreStats {
  total: number;
  active: number;
  archived: number;
  retired: number;
  unreadable: number;
  types: Counts;
  tags: Counts;
  months: Counts;
}

function countEach(names: string[]): Counts {
  return Object.fromEntries(
    [...Map.groupBy(names, (name) => name)].map(([name, { length }]) => [name, length]),
  );
}

/** Counts the lessons by file, type, tag and month. */
export function storeStats(project: Project): StoreStats {
  const { lessons: byId, retirements, unreadable, archived: inArchive } = readStore(
    storeOf(project),
  );
  const lessons = [...byId.values()];
  const archived = lessons.filter(({ id }) => inArchive.has(id)).length;
  return {
    total: lessons.length,
    active: lessons.length - archived,
    archived,
    retired: [...retirements.values()].filter(isRetired).length,
    unreadable,
    types: countEach(lessons.map(({ type }) => type)),
    tags: countEach(lessons.flatMap(({ type, tags }) => tags.filter((tag) => tag !== type))),
    months: countEach(lessons.flatMap(({ ts }) => ts ? isoDay(ts).slice(0, 7) : [])),
  };
}
