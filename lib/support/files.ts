import {
  closeSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  globSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { hasCode, unlessMissing } from "./errors.ts";
import { dirname, join } from "./paths.ts";
import { SYSTEM } from "./system.ts";
import { pause } from "./time.ts";

export function withOpenFile<T>(path: string, flags: string, use: (file: number) => T): T {
  const file = openSync(path, flags);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

/** A file's text, or undefined where there is no such file. */
export function readText(path: string): string | undefined {
  return unlessMissing(() => readFileSync(path, "utf8"));
}

/** Bytes as text, without a byte order mark. Throws, naming their source, where they are not UTF-8. */
export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    // UTF-16 without a mark is valid UTF-8, but for its zero bytes.
    if (!bytes.includes(0)) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch { /* Reported below. */ }
  throw new Error(`${source} is not UTF-8 text. Save it as UTF-8`);
}

/** A file's size, which is 0 where there is no such file. */
export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

export function isFolder(path: string): boolean {
  return unlessMissing(() => statSync(path))?.isDirectory() ?? false;
}

/** The files that a shell makes of a path with wildcards. */
export function expandWildcards(path: string): string[] {
  const matches = /[*?{]/.test(path) ? globSync(path.replace(/\*+/g, "*")) : [];
  return matches.length > 0 ? matches : [path];
}

/** Up to the last `length` bytes of an open file. */
export function readTail(file: number, length: number): Buffer {
  const { size } = fstatSync(file);
  const tail = Buffer.alloc(Math.min(size, length));
  readSync(file, tail, 0, tail.length, size - tail.length);
  return tail;
}

export interface ReplaceOptions {
  /** The neighbour that is written first. */
  draft?: string;
  /** The permissions. By default those of the file that is replaced. */
  mode?: number;
  /** It can be made again, so it need not survive a power cut. */
  isExpendable?: boolean;
  /** Runs just before the swap, and may throw to call it off. */
  beforeSwap?: () => void;
}

const READER_WAIT_MS = 2000;

/**
 * Renames with a few retries, since on Windows a reader or a virus scanner can hold the file for a
 * moment.
 */
function moveOver(from: string, to: string): void {
  for (const deadline = Date.now() + READER_WAIT_MS;; pause(5)) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (
        !SYSTEM.locksOpenFiles || !hasCode(error, "EPERM", "EACCES", "EBUSY") ||
        Date.now() > deadline
      ) throw error;
    }
  }
}

/** Replaces a file so that a crash at any step leaves the old content or the new, whole. */
export function replaceFile(
  path: string,
  content: string | Uint8Array,
  options: ReplaceOptions = {},
): void {
  const draft = options.draft ?? `${path}.hardwon-draft`;
  const mode = options.mode ?? statSync(path, { throwIfNoEntry: false })?.mode;
  rmSync(draft, { force: true, recursive: true });
  try {
    withOpenFile(draft, "wx", (file) => {
      if (mode !== undefined) fchmodSync(file, mode & 0o777);
      writeFileSync(file, content);
      if (!options.isExpendable) fsyncSync(file);
    });
    options.beforeSwap?.();
    moveOver(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  if (!options.isExpendable && SYSTEM.canSyncFolder) withOpenFile(dirname(path), "r", fsyncSync);
}

/** Changes whenever the file does: no program can set a file's ctime back. */
export function stampOf(path: string): string {
  const stat = unlessMissing(() => statSync(path, { throwIfNoEntry: false }));
  return stat ? [stat.ino, stat.size, stat.mtimeMs, stat.ctimeMs].join() : "missing";
}

/** The files at any depth below a folder, which need not exist. */
export function filesBelow(folder: string): string[] {
  const entries =
    unlessMissing(() => readdirSync(folder, { recursive: true, withFileTypes: true })) ?? [];
  return entries.filter((entry) => !entry.isDirectory()).map(({ parentPath, name }) =>
    join(parentPath, name)
  );
}

const PIECE_BYTES = 512 * 1024;

/**
 * A file in pieces of whole lines. They share one buffer, since fresh memory costs more than reading.
 * A line longer than `maxLine` comes in parts.
 */
export function* piecesOfFile(path: string, maxLine = Infinity): Generator<Buffer> {
  const file = unlessMissing(() => openSync(path, "r"));
  if (file === undefined) return;
  try {
    let buffer = Buffer.allocUnsafe(PIECE_BYTES);
    for (let offset = 0;;) {
      const length = readSync(file, buffer, 0, buffer.length, offset);
      if (length < buffer.length) return yield buffer.subarray(0, length);
      const whole = buffer.lastIndexOf("\n") + 1 || (length >= maxLine ? length : 0);
      if (whole > 0) yield buffer.subarray(0, whole);
      else buffer = Buffer.allocUnsafe(4 * buffer.length);
      offset += whole;
    }
  } finally {
    closeSync(file);
  }
}
