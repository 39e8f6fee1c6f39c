/** The files that a shell line has read or changed. */

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename } from "node:path";
import { filesPrintedBy } from "../command/output.ts";
import { type Invocation, readCommands } from "../command/read.ts";
import { folderOf, writesOf } from "../command/writes.ts";
import { expandWildcards, isFolder } from "../support/files.ts";
import { resolve } from "../support/paths.ts";

/** Past this, a word is a script or a pattern, and too long for the system to look up. */
const MAX_PATH_LENGTH = 250;

function filesOf(command: Invocation, cwd: string): string[] {
  const folder = folderOf(command, cwd);
  const printed = filesPrintedBy(command).map((path) =>
    resolve(folder, path.replace(/^~(?=\/)/, homedir()))
  );
  const written = writesOf(command, cwd, isFolder).map(({ path }) => path);
  return [...printed, ...written].filter((path) => basename(path).length < MAX_PATH_LENGTH)
    .flatMap(expandWildcards).filter((path) => existsSync(path) && !isFolder(path));
}

/** Absolute paths. An agent reports its folder as it is either before or after the line's own `cd`. */
export function filesTouchedBy(line: string, cwd: string): string[] {
  return (readCommands(line) ?? []).flatMap((command) => {
    const moved = filesOf(command, cwd);
    return moved.length > 0 || command.moves.length === 0
      ? moved
      : filesOf({ ...command, moves: [] }, cwd);
  });
}
