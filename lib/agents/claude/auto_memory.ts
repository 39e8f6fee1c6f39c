/** Claude Code's private notes about a project. */

import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { readText } from "../../support/files.ts";
import { asObject, asString, parseJson } from "../../support/json.ts";
import { isInside } from "../../support/paths.ts";
import { claudeFolder } from "./folders.ts";

function chosenFolder(): string | undefined {
  const settings = readText(join(claudeFolder(), "settings.json"));
  const chosen = asString(asObject(parseJson(settings ?? "")).autoMemoryDirectory);
  return chosen ? resolve(chosen.replace(/^~(?=\/)/, homedir())) : undefined;
}

/** Where the notes of a repository are, given its main checkout. */
export function notesFolder(checkout: string): string {
  const slug = checkout.replace(/[^a-zA-Z\d]/g, "-");
  return chosenFolder() ?? join(claudeFolder(), "projects", slug, "memory");
}

/** Whether a file is such a note, of a type that is not about the user. */
export function isSharableNote(path: string, written: string): boolean {
  const isNote = /\/projects\/[^/]+\/memory$/.test(dirname(path)) && isInside(claudeFolder(), path);
  if (!isNote && dirname(path) !== chosenFolder()) return false;
  const [, frontMatter = ""] = (written || (readText(path) ?? "")).split(/^\ufeff?---\s*$/m);
  return /^\s*type: *["']?(?:feedback|project)\b/im.test(frontMatter);
}
