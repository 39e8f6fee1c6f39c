import { DatabaseSync } from "node:sqlite";
import type { Store } from "../../store/files.ts";
import { type Source, sourcesOf } from "../../store/sources.ts";
import { hasTables, readMeta } from "./schema.ts";

export function isIndexed(db: DatabaseSync, source: Source): boolean {
  return readMeta(db, source.name) === source.stamp();
}

export function isCurrent(db: DatabaseSync, store: Store): boolean {
  return hasTables(db) && sourcesOf(store).every((source) => isIndexed(db, source));
}
