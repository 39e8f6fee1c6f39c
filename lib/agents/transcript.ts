import { readFileSync, readSync, statSync } from "node:fs";
import process from "node:process";
import { inSh, type ShellRun } from "../command/shell_run.ts";
import { withOpenFile } from "../support/files.ts";
import { asObjects, asString, isObject, type JsonObject, parseJson } from "../support/json.ts";
import type { RunReader } from "./event.ts";

const CHUNK_BYTES = 256 * 1024;
const MAX_ROW_BYTES = 32 * 1024 * 1024;

export interface RowFilter {
  /** Says from a row's bytes whether it is worth parsing. */
  wants(line: Buffer): boolean;
  /** The offset to start at. A negative one counts from the end. */
  from?: number;
  /** No chunk is read from this offset on. */
  until?: number;
  /** Hears of each line that is no JSON object. */
  onBroken?(): void;
}

/** What a context did, as a transcript has it. */
export interface TranscriptStep {
  /** The same in each copy of the step, such as a fork's. */
  id: string;
  /** The subagent, where its rows stand among its parent's. */
  agentId: string;
  time: number;
  cwd?: string;
  branch?: string;
  /** Absent for an edit. */
  run?: ShellRun;
}

export interface StepFilter extends Pick<RowFilter, "onBroken"> {
  isWanted?(command: string): boolean;
}

/** What the start of a transcript says about it. */
export interface TranscriptHead {
  /** A subagent's is its parent's. */
  session: string;
  conversation: string;
  isSubagent: boolean;
  cwd: string;
  branch: string;
  time: number;
}

/** What the person typed: a prompt, or the reason for refusing a call. */
export interface TypedMessage {
  /** The same in each copy of it, such as a fork's. */
  id: string;
  time: number;
  text: string;
}

/** How one agent's transcripts are read. */
export interface Transcripts {
  /** The folders that hold them, at any depth. */
  folders: string[];
  visitTyped(file: string, visit: (message: TypedMessage) => void): void;
  /** Undefined for a file that is no transcript of this agent. */
  head(file: string): TranscriptHead | undefined;
  visitSteps(file: string, filter: StepFilter, visit: (step: TranscriptStep) => void): void;
}

/** One context's finished shell calls, of those commands alone that are wanted. */
export function runReader({ visitSteps }: Transcripts, file: string, agentId = ""): RunReader {
  return (isWanted) => {
    const runs: ShellRun[] = [];
    visitSteps(file, { isWanted }, (step) => {
      if (step.run && step.agentId === agentId) runs.push(inSh(step.run));
    });
    return runs;
  };
}

export function timeOf({ timestamp }: JsonObject): number {
  return Date.parse(asString(timestamp)) / 1000 || 0;
}

const HEAD_BYTES = 64 * 1024 * 1024;

/** The first row that holds the marker and passes the test. It is looked for only near the start. */
export function firstRow(
  path: string,
  marker: string,
  fits: (row: JsonObject) => unknown,
  within = HEAD_BYTES,
): JsonObject | undefined {
  let first: JsonObject | undefined;
  const wants = (line: Buffer): boolean => !first && line.includes(marker);
  for (let until = CHUNK_BYTES; !first && until <= within; until *= 16) {
    visitRows(path, { wants, until }, (row) => void (first = fits(row) ? row : undefined));
  }
  return first;
}

export function rowContains(...markers: string[]): RowFilter["wants"] {
  return (line) => markers.some((marker) => line.includes(marker));
}

function looksWhole(line: Buffer): boolean {
  const ends = line.toString("utf8", 0, 8).trimStart().slice(0, 1) +
    line.toString("utf8", Math.max(0, line.length - 8)).trimEnd().slice(-1);
  return ends === "{}" || ends === "";
}

const MAX_UNPACKED_BYTES = 256 * 1024 * 1024;
let unpacked: { path: string; bytes: Buffer } | undefined;

/**
 * Codex compresses its older rollouts. The last one is cached, since it is read for its head and
 * then for its rows.
 */
function unpack(path: string): Buffer {
  if (unpacked?.path !== path) {
    const { zstdDecompressSync } = process.getBuiltinModule("node:zlib");
    unpacked = {
      path,
      bytes: zstdDecompressSync(readFileSync(path), { maxOutputLength: MAX_UNPACKED_BYTES }),
    };
  }
  return unpacked.bytes;
}

/** The system allocates this buffer's pages only when a long row fills them. */
let buffer: Buffer | undefined;

/**
 * Visits the rows of a JSONL transcript in bounded memory, and returns the offset after the last
 * whole one. A missing transcript has no rows, and a row past the limit is passed over.
 */
export function visitRows(
  path: string,
  { wants, from = 0, until = Infinity, onBroken }: RowFilter,
  visit: (row: JsonObject) => void,
): number {
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat?.isFile() || stat.size === 0) return 0;
  const visitLine = (line: Buffer): boolean => {
    const row = wants(line) && parseJson(line.toString().trim());
    if (isObject(row)) visit(row);
    else if (onBroken && (row !== false || !looksWhole(line))) onBroken();
    return isObject(row);
  };
  return withOpenFile(path, "r", (file) => {
    const bytes = buffer ??= Buffer.allocUnsafeSlow(MAX_ROW_BYTES + CHUNK_BYTES);
    let offset = from < 0 ? Math.max(0, stat.size + from) : from;
    // The start of a row whose end is yet to be read.
    let held = 0;
    while (offset < until) {
      const at = offset + held;
      const count = path.endsWith(".zst")
        ? unpack(path).subarray(at, at + CHUNK_BYTES).copy(bytes, held)
        : readSync(file, bytes, held, CHUNK_BYTES, at);
      // A last row without its line end is either complete, or still being written.
      if (count === 0) return offset + (held > 0 && visitLine(bytes.subarray(0, held)) ? held : 0);
      const chunk = bytes.subarray(0, held + count);
      let start = 0;
      for (let end = chunk.indexOf(0x0a, held); end >= 0; end = chunk.indexOf(0x0a, start)) {
        visitLine(chunk.subarray(start, end));
        start = end + 1;
      }
      if (chunk.length - start > MAX_ROW_BYTES) start = chunk.length;
      if (start > 0) bytes.copyWithin(0, start, chunk.length);
      offset += start;
      held = chunk.length - start;
    }
    return offset;
  });
}

export function readRows(path: string, filter: RowFilter): JsonObject[] {
  const rows: JsonObject[] = [];
  visitRows(path, filter, (row) => rows.push(row));
  return rows;
}

/** Message content is a text, or a list of blocks of which some hold text. */
export function textOf(content: unknown): string {
  return typeof content === "string"
    ? content
    : asObjects(content).map((block) => asString(block.text)).join("\n");
}
