import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { redact } from "../secrets/redact.ts";
import { readText, replaceFile, sizeOf } from "../support/files.ts";
import { asObject, asString, parseJson } from "../support/json.ts";
import { excerpt } from "../support/text.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../support/user_folders.ts";

export type ActivityKind =
  | "captured"
  | "recalled"
  | "asked"
  | "blocked"
  | "nudged"
  | "ignored"
  | "fault";

export interface Activity {
  /** ISO 8601. */
  time: string;
  kind: string;
  /** The binary that acted. */
  hook: string;
  /** The project's root, or "" where a fault came before it was known. */
  project: string;
  session: string;
  /** Ids, matched words or a cause; never a lesson, a prompt or a command's output. */
  detail: string;
}

const MAX_LOG_BYTES = 1024 * 1024;

export function logPaths(): { older: string; current: string } {
  const folder = stateFolder();
  return { older: join(folder, "activity.1.jsonl"), current: join(folder, "activity.jsonl") };
}

/** Appends to the activity log. Never throws: there is nowhere left to report that. */
export function logActivity(entry: Omit<Activity, "time">): void {
  try {
    const { older, current } = logPaths();
    makePrivateFolder(stateFolder());
    const line = JSON.stringify({
      time: new Date().toISOString(),
      ...entry,
      session: excerpt(entry.session, 64),
      detail: excerpt(redact(entry.detail.slice(0, 4000)), 500),
    });
    appendFileSync(current, `${line}\n`, PRIVATE_FILE);
    if (sizeOf(current) > MAX_LOG_BYTES) renameSync(current, older);
  } catch { /* See above. */ }
}

/** The log's entries for a project, or for all of them, oldest first. */
export function readActivity(project?: string): Activity[] {
  const { older, current } = logPaths();
  return `${readText(older) ?? ""}\n${readText(current) ?? ""}`.split("\n")
    .map((line) => asObject(parseJson(line)))
    .map((row) => ({
      time: asString(row.time),
      kind: asString(row.kind),
      hook: asString(row.hook),
      project: asString(row.project),
      session: asString(row.session),
      detail: asString(row.detail),
    }))
    .filter((entry) => entry.time && (!project || !entry.project || entry.project === project));
}

/** Takes the words that found these lessons out of the log. */
export function scrubActivity(ids: string[]): void {
  for (const path of Object.values(logPaths())) {
    const before = readText(path) ?? "";
    const after = before.split("\n").map((line) => {
      if (!ids.some((id) => line.includes(id))) return line;
      const entry = asObject(parseJson(line));
      return JSON.stringify({ ...entry, detail: asString(entry.detail).replace(/ on: .*/, "") });
    }).join("\n");
    if (after !== before) replaceFile(path, after);
  }
}
