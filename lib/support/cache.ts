/** Small caches. One that cannot be read or written only means doing the work again. */

import { readFileSync } from "node:fs";
import process from "node:process";
import { replaceFile } from "./files.ts";
import { asObject, type JsonObject, parseJson } from "./json.ts";
import { dirname, join } from "./paths.ts";
import { cacheFolder, makePrivateFolder, PRIVATE_FILE } from "./user_folders.ts";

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
    makePrivateFolder(dirname(path));
    replaceFile(path, content, {
      ...PRIVATE_FILE,
      draft: `${path}.${process.pid}`,
      isExpendable: true,
    });
    return true;
  } catch {
    return false;
  }
}

/** What `compute` gave for this stamp, from the cache where it can be. Undefined is not kept. */
export function cached<T>(name: string, stamp: string, compute: () => T): T {
  const known = readCached<T>(name, stamp);
  if (known !== undefined) return known;
  const value = compute();
  if (value !== undefined) setCached(name, stamp, value);
  return value;
}

export function readCached<T>(name: string, stamp: string): T | undefined {
  const known = readJsonCache(join(cacheFolder(), name));
  return known.stamp === stamp ? known.value as T : undefined;
}

export function setCached(name: string, stamp: string, value: unknown): void {
  writeCache(join(cacheFolder(), name), JSON.stringify({ stamp, value }));
}
