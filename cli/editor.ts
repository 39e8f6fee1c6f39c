import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import process from "node:process";
import { decodeText } from "../lib/support/files.ts";
import { join } from "../lib/support/paths.ts";
import { SYSTEM } from "../lib/support/system.ts";
import { isTerminal } from "./terminal.ts";

export function chosenEditor(): string | undefined {
  return process.env.EDITOR || process.env.VISUAL || (isTerminal(0) ? SYSTEM.editor : undefined);
}

/** The text as the person leaves it in their editor. */
export function editInEditor(editor: string, text: string): string {
  const folder = mkdtempSync(join(tmpdir(), "hardwon-edit-"));
  const path = join(folder, "lesson.md");
  try {
    writeFileSync(path, `${text}\n`);
    // The setting is a shell line, such as `code --wait`.
    const { status } = spawnSync(`${editor} "${path}"`, { shell: true, stdio: "inherit" });
    if (status !== 0) {
      throw new Error(`${editor} failed, so nothing was changed. Check $EDITOR, or give the text.`);
    }
    return decodeText(readFileSync(path), `the text from ${editor}`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
