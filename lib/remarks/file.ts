/** The fingerprints of past remarks. They have their own file, since every prompt reads them. */

import { appendFileSync, existsSync, readSync } from "node:fs";
import { noteCheckouts, privateName } from "../project/past_folders.ts";
import { linesContaining } from "../store/lines.ts";
import { readCache, writeCache } from "../support/cache.ts";
import { readText, sizeOf, withOpenFile } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { distinctBy } from "../support/lists.ts";
import { dirname, join } from "../support/paths.ts";
import { nowInSeconds } from "../support/time.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../support/user_folders.ts";
import type { KeptRemark } from "./repeats.ts";

/** Past either limit, the older part goes. */
const MAX_BYTES = 512 * 1024;
const MAX_AGE_SECONDS = 180 * 86_400;

let key: string | undefined;

/** A private random key, so that the same words give each user different fingerprints. */
function readKey(): string {
  const path = join(stateFolder(), "remarks.key");
  if (!existsSync(path)) writeCache(path, crypto.randomUUID());
  // Without a key file there are no fingerprints, and no remark is stored.
  return readCache(path)?.toString() ?? "";
}

/** SHA-256 would add a tenth to a prompt's time. Whoever can read the fingerprints can read the key too. */
export function keyedFingerprint(text: string): string {
  key ??= readKey();
  return fingerprint(key + fingerprint(`${key} ${text}`)).slice(0, 8);
}

function remarksPath(root: string): string {
  return join(stateFolder(), "remarks", `${privateName(root)}.tsv`);
}

function toLine({ time, session, pairs, requestedAt }: KeptRemark): string {
  return `${Math.floor(time)}\t${session}\t${pairs.join(" ")}\t${requestedAt ?? ""}\n`;
}

function fromLine(line: string): KeptRemark {
  const [time, session = "", pairs = "", requestedAt] = line.split("\t");
  return {
    time: Number(time),
    session,
    pairs: pairs.split(" "),
    requestedAt: Number(requestedAt) || undefined,
  };
}

function isRecent({ time }: KeptRemark): boolean {
  return time > nowInSeconds() - MAX_AGE_SECONDS;
}

/** The remarks that have any of the pairs. No other line is parsed. */
export function remarksWith(root: string, pairs: string[]): KeptRemark[] {
  const file = readCache(remarksPath(root)) ?? Buffer.alloc(0);
  const lines = new Map(
    pairs.flatMap((pair) => [...linesContaining(file, pair)]).map((
      { offset, bytes },
    ) => [offset, bytes]),
  );
  return [...lines.values()].map((bytes) => fromLine(String(bytes))).filter(isRecent);
}

/** Rewrites the file with its newest remarks, each once. */
function compact(path: string, added: KeptRemark[], room: number): void {
  const stored = (readText(path) ?? "").split("\n").map(fromLine);
  const all = distinctBy(
    [...stored, ...added].filter(isRecent),
    ({ session, pairs, requestedAt }) => `${session} ${pairs} ${requestedAt}`,
  );
  const lines = all.sort((a, b) => b.time - a.time).map(toLine).filter((line) =>
    (room -= line.length) >= 0
  );
  writeCache(path, lines.reverse().join(""));
}

/** The file is rewritten a day after its oldest line has expired, and not for each line that does. */
export function keepRemark(root: string, remark: KeptRemark): void {
  const path = remarksPath(root);
  if (!existsSync(path)) noteCheckouts(root);
  makePrivateFolder(dirname(path));
  appendFileSync(path, toLine(remark), PRIVATE_FILE);
  const start = Buffer.alloc(16);
  withOpenFile(path, "r", (file) => readSync(file, start));
  if (sizeOf(path) > MAX_BYTES) compact(path, [], MAX_BYTES * 0.75);
  else if (!(parseInt(String(start)) + 86_400 > nowInSeconds() - MAX_AGE_SECONDS)) {
    compact(path, [], MAX_BYTES);
  }
}

/** Adds what the hooks did not see. */
export function keepPastRemarks(root: string, remarks: KeptRemark[]): void {
  if (remarks.length > 0 && key) compact(remarksPath(root), remarks, MAX_BYTES * 0.75);
}
