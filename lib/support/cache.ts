/** Small caches. One that cannot be read or written only means doing the work again. */

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { asObject, type JsonObject, parseJson } from "./json.ts";
import { makePrivateFolder, PRIVATE_FILE } from "./user_folders.ts";

export function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/** Empty where the cache is missing or damaged. */
export function readJsonCache(path: string): JsonObject {
  return asObject(parseJson(readCache(path)?.toString() ?? ""));
}

/** Returns whether it was written. A reader sees the old content or the new, whole. */
export function writeCache(path: string, content: string | Uint8Array): boolean {
  try {
    const draft = `${path}.${process.pid}`;
    makePrivateFolder(dirname(path));
    writeFileSync(draft, content, PRIVATE_FILE);
    renameSync(draft, path);
    return true;
  } catch {
    return false;
  }
}
