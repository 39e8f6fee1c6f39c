import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { decodeText } from "../lib/support/files.ts";
import { isTerminal } from "./terminal.ts";

export function chosenEditor(): string | undefined {
  return process.env.EDITOR || process.env.VISUAL || (isTerminal(0) ? "vi" : undefined);
}

/** The text as the person leaves it in their editor. */
export function edited(editor: string, text: string): string {
  const folder = mkdtempSync(join(tmpdir(), "hardwon-edit-"));
  const path = join(folder, "lesson.md");
  try {
    writeFileSync(path, `${text}\n`);
    // The setting is a shell line, such as `code --wait`.
    const { status } = spawnSync("/bin/sh", ["-c", `${editor} "$1"`, "sh", path], {
      stdio: "inherit",
    });
    if (status !== 0) {
      throw new Error(`${editor} failed, so nothing was changed. Check $EDITOR, or give the text.`);
    }
    return decodeText(readFileSync(path), `the text from ${editor}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
