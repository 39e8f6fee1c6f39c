import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { unlessMissing } from "../../support/errors.ts";
import { readText, replaceFile } from "../../support/files.ts";
import { shortHash } from "../../support/hash.ts";
import { join } from "../../support/paths.ts";
import type { Note } from "./notes.ts";

export interface VaultChanges {
  written: number;
  unchanged: number;
  removed: number;
  /** The notes that were left alone because a person has edited them. */
  edited: string[];
}

const SEAL = /^hardwon: "(\w+)"\n/m;

/** A note carries a hash of its name and text, so any machine can tell that nobody has edited it. */
function sealed(file: string, { properties, body }: Note): string {
  const top = `---\n${properties.map((line) => `${line}\n`).join("")}`;
  const rest = `---\n\n${body}`.toWellFormed();
  return `${top}hardwon: "${shortHash(file + top + rest)}"\n${rest}`;
}

function isUntouched(file: string, text: string): boolean {
  return SEAL.exec(text)?.[1] === shortHash(file + text.replace(SEAL, ""));
}

/** What tells one project's notes from those of another with its name. */
export interface Owner {
  /** A fingerprint of the project on this machine. */
  mark: string;
  /** The ids of its lessons, by which another machine knows it. */
  known: Set<string>;
}

/** Whether a folder holds the notes of another project. */
export function isTaken(folder: string, { mark, known }: Owner): boolean {
  if (readText(join(folder, "index.md"))?.includes(`project: "${mark}"`)) return false;
  const ids = (unlessMissing(() => readdirSync(folder)) ?? []).flatMap((name) =>
    /[\da-f]{12}(?=\.md$)/.exec(name) ?? []
  );
  return ids.length > 0 && ids.filter((id) => known.has(id)).length <= ids.length / 2;
}

/** Makes the folder hold these notes, changing only those that we wrote and nobody has edited. */
export function syncNotes(folder: string, notes: Note[]): VaultChanges {
  mkdirSync(folder, { recursive: true });
  const changes: VaultChanges = { written: 0, unchanged: 0, removed: 0, edited: [] };
  const wanted = new Map(notes.map((note) => [`${note.name}.md`, sealed(`${note.name}.md`, note)]));
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    // On macOS and Windows, Index.md and index.md are one file.
    const file = entry.name.toLowerCase();
    const path = join(folder, entry.name);
    if (!file.endsWith(".md")) continue;
    // A sync service may change the line ends, which is no edit.
    const text = entry.isFile()
      ? new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n")
      : "";
    if (!isUntouched(entry.name, text)) {
      if (wanted.delete(file) || SEAL.test(text)) changes.edited.push(entry.name);
    } else if (text === wanted.get(file)) {
      wanted.delete(file);
      changes.unchanged++;
    } else if (!wanted.has(file)) {
      rmSync(path);
      changes.removed++;
    }
  }
  // A half-written note would pass for an edited one for ever.
  const draft = join(folder, ".hardwon-draft");
  for (const [file, text] of wanted) {
    replaceFile(join(folder, file), text, { draft, isExpendable: true });
    changes.written++;
  }
  return changes;
}
