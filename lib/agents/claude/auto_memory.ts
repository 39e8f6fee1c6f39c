/** Claude Code's private notes about a project. */
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { gitRoot } from "../../project/checkouts.ts";
import { trackingOf } from "../../project/git.ts";
import { unlessMissing } from "../../support/errors.ts";
import { readText } from "../../support/files.ts";
import { readFrontMatter } from "../../support/front_matter.ts";
import { asObject, asString, parseJson } from "../../support/json.ts";
import { dirname, isInside, join, resolve } from "../../support/paths.ts";
import type { PrivateNotes } from "../agent.ts";
import { readRows, rowContains } from "../transcript.ts";
import { claudeFolder } from "./folders.ts";

function folderSetIn(settings: string, base: string): string | undefined {
  const chosen = asString(asObject(parseJson(readText(settings) ?? "")).autoMemoryDirectory);
  return chosen ? resolve(base, chosen.replace(/^~(?=\/)/, homedir())) : undefined;
}

function userFolder(): string | undefined {
  return folderSetIn(join(claudeFolder(), "settings.json"), homedir());
}

/** A committed setting is untrusted, so it may not point outside the project. */
function projectFolder(checkout: string): string | undefined {
  return ["settings.local.json", "settings.json"].flatMap((name) => {
    const settings = join(checkout, ".claude", name);
    const folder = folderSetIn(settings, checkout);
    return folder && (isInside(checkout, folder) || trackingOf(settings) === "untracked")
      ? folder
      : [];
  })[0];
}

function slugOf(path: string): string {
  return path.replace(/[^a-zA-Z\d]/g, "-");
}

const MAX_SLUG_LENGTH = 200;

/** Claude Code cuts a long slug, and adds Java's hash of the path. */
function sessionsFolder(checkout: string): string {
  const slug = slugOf(checkout);
  const hash = checkout.split("").reduce(
    (sum, unit) => Math.imul(sum, 31) + unit.charCodeAt(0) | 0,
    0,
  );
  const name = slug.length > MAX_SLUG_LENGTH
    ? `${slug.slice(0, MAX_SLUG_LENGTH)}-${Math.abs(hash).toString(36)}`
    : slug;
  return join(claudeFolder(), "projects", name);
}

/** The folders at or below this one that have the slug: `a/b` and `a-b` share one. */
function foldersWithSlug(slug: string, folder: string): string[] {
  if (slugOf(folder) === slug) return [folder];
  try {
    return readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())
      .map(({ name }) => join(folder, name)).filter((below) =>
        `${slug}-`.startsWith(`${slugOf(below)}-`)
      )
      .flatMap((below) => foldersWithSlug(slug, below));
  } catch {
    return [];
  }
}

const HEAD_BYTES = 256 * 1024;

/** The folders in which the sessions with this slug were started. */
function startFolders(folder: string): string[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) =>
      readRows(join(folder, name), { wants: rowContains('"cwd"'), until: HEAD_BYTES }).slice(0, 1)
        .map(({ cwd }) => asString(cwd))
    );
}

/** Where the notes of a repository are, given its main checkout. */
export function privateNotes(checkout: string): PrivateNotes {
  const own = projectFolder(checkout);
  const folder = own ?? userFolder();
  if (folder) return { folder, isShared: !own };
  const slug = slugOf(checkout);
  const sessions = sessionsFolder(checkout);
  const users = [
    ...foldersWithSlug(slug, "/"),
    ...startFolders(sessions).filter((cwd) => slugOf(cwd) === slug),
  ];
  return { folder: join(sessions, "memory"), isShared: users.some((user) => user !== checkout) };
}

/** Whether a file is such a note, of a type that is not about the user. */
export function isSharableNote(path: string, written: string, cwd: string): boolean {
  const isNote = /\/projects\/[^/]+\/memory$/.test(dirname(path)) && isInside(claudeFolder(), path);
  if (!isNote && ![userFolder(), projectFolder(gitRoot(cwd) ?? cwd)].includes(dirname(path))) {
    return false;
  }
  const { type } = readFrontMatter(written || (readText(path) ?? "")).fields;
  return /^(?:feedback|project)$/i.test(asString(type));
}
