import { readFileSync } from "node:fs";
import { mergeLines } from "../lib/store/merge.ts";
import { replaceFile } from "../lib/support/files.ts";
import { UsageError } from "./command.ts";

/** `hardwon merge BASE OURS THEIRS`, which git runs as its merge driver. The result replaces OURS. */
export function mergeFiles([base, ours, theirs]: string[]): void {
  if (!base || !ours || !theirs) {
    throw new UsageError("git runs this, with three files: BASE OURS THEIRS.");
  }
  replaceFile(ours, mergeLines(readFileSync(base), readFileSync(ours), readFileSync(theirs)));
}
