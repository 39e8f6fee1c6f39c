/** A client cuts a long output, and keeps all of it in a file. */

import { fstatSync, readSync, realpathSync, statSync } from "node:fs";
import { readTail, withOpenFile } from "../support/files.ts";
import { isInside, realPath } from "../support/paths.ts";

/** How much of an output's start and of its end is searched for an error. */
const END_BYTES = 30_000;

/** The file's start and end. Undefined unless it lies in the client's folder, since an output can name any path. */
export function readSideFile(path: string, clientFolder: string): string | undefined {
  try {
    const file = realpathSync(path);
    if (!isInside(realPath(clientFolder), file) || !statSync(file).isFile()) return undefined;
    return withOpenFile(file, "r", (open) => {
      const { size } = fstatSync(open);
      if (size <= 2 * END_BYTES) return readTail(open, size).toString();
      const start = Buffer.alloc(END_BYTES);
      readSync(open, start, 0, END_BYTES, 0);
      // A line that the cut halves could read as an error of its own.
      return String(start).replace(/[^\n]*$/, "") +
        String(readTail(open, END_BYTES)).replace(/^[^\n]*\n/, "");
    });
  } catch {
    return undefined;
  }
}
