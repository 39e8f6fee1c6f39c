/** One line of a JSONL file, as bytes, so that a rewrite can keep it exactly. */
export interface RawLine {
  /** With its line end, if it has one. */
  bytes: Buffer;
  offset: number;
}

export const NEWLINE = 0x0a;
/** Each line takes memory, however short it is. */
const MAX_LINES = 1_000_000;

function lineAt(file: Buffer, offset: number): RawLine {
  return { bytes: file.subarray(offset, file.indexOf(NEWLINE, offset) + 1 || file.length), offset };
}

/** Counts first, so that a file past the limit is refused before any line of it is kept. */
function checkLineCount(file: Buffer): void {
  for (
    let at = 0, count = 0;
    file.length > MAX_LINES && at < file.length;
    at = file.indexOf(NEWLINE, at) + 1 || file.length
  ) {
    if (++count > MAX_LINES) {
      throw new Error("a knowledge file is past the limit of 1,000,000 lines. Split it.");
    }
  }
}

export function* splitLines(file: Buffer): Generator<RawLine> {
  checkLineCount(file);
  for (let offset = 0; offset < file.length;) {
    const line = lineAt(file, offset);
    yield line;
    offset += line.bytes.length;
  }
}

/** The lines that contain a text, found without visiting the others. */
export function* linesContaining(file: Buffer, text: string): Generator<RawLine> {
  for (let found = file.indexOf(text); found >= 0;) {
    const line = lineAt(file, file.lastIndexOf(NEWLINE, found) + 1);
    yield line;
    found = file.indexOf(text, line.offset + line.bytes.length);
  }
}

/** The lines as one file, with every line ended. */
export function joinLines(lines: Buffer[]): Buffer {
  const end = Buffer.of(NEWLINE);
  return Buffer.concat(lines.flatMap((line) => line.at(-1) === NEWLINE ? [line] : [line, end]));
}

export function sizeOfLines(lines: Buffer[]): number {
  return lines.reduce((sum, line) => sum + line.length + 1, 0);
}

/** One file's lines and then another's. A torn last line is ended first. */
export function followedBy(file: Buffer, more: Buffer): Buffer {
  if (more.length === 0) return file;
  return file.length === 0 ? more : joinLines([file, more]);
}
