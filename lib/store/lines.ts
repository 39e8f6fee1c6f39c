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

export function* splitLines(file: Buffer, from = 0): Generator<RawLine> {
  for (let offset = from, count = 1; offset < file.length; count++) {
    if (count > MAX_LINES) {
      throw new Error("a knowledge file is past the limit of 1,000,000 lines. Split it.");
    }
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
