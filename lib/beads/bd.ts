import { isBeadId } from "../lesson/bead_id.ts";
import {
  asObject,
  asObjects,
  asString,
  isObject,
  type JsonObject,
  parseJson,
} from "../support/json.ts";
import { findProgram } from "../support/programs.ts";
import { runProgram } from "../support/run_program.ts";
import { excerpt } from "../support/text.ts";
import { toSeconds } from "../support/time.ts";
import { installedTracker } from "./presence.ts";

/** How to reach a project's beads. All calls share the one deadline. */
export interface Tracker {
  cwd: string;
  deadline: number;
  /** bd or br. By default whichever is installed. */
  program?: string;
  /** Flags and variables that choose another database. */
  flags?: string[];
  env?: Record<string, string>;
}

export interface Bead {
  id: string;
  title: string;
  status: string;
  type: string;
  /** The bead that it is a child of, or "". */
  parent: string;
  assignee: string;
  /** Undefined where this version of bd does not say. */
  commentCount?: number;
}

export interface Comment {
  text: string;
  ts: number;
}

/** bd is not installed, or the project has no database. Most callers go on without it. */
export class NoBeads extends Error {}

class NoSuchBead extends Error {}

/** A read must not upload usage figures, start a backup, or start a server that outlives it. */
const QUIET = {
  BD_DISABLE_METRICS: "1",
  DO_NOT_TRACK: "1",
  BD_BACKUP_ENABLED: "false",
  BEADS_DOLT_AUTO_START: "0",
};

export function trackerAt(cwd: string, waitMs: number): Tracker {
  return { cwd, deadline: Date.now() + waitMs };
}

/** What a bd command printed. Throws where it fails. */
export async function runTracker(tracker: Tracker, args: string[]): Promise<string> {
  const name = tracker.program ?? installedTracker(tracker.cwd) ?? "bd";
  const path = findProgram(name);
  if (!path) throw new NoBeads(`${name} is not on PATH`);
  const { ok, stdout, stderr } = await runProgram(path, [...tracker.flags ?? [], ...args], {
    cwd: tracker.cwd,
    deadline: tracker.deadline,
    env: { ...QUIET, ...tracker.env },
  });
  if (ok) return stdout;
  const cause = `${name} ${args[0]} failed: ${excerpt(`${stderr} ${stdout}`.slice(0, 1000), 200)}`;
  if (/no beads database|not initialized/i.test(stderr + stdout)) throw new NoBeads(cause);
  throw /no issue found|not found/i.test(stderr + stdout)
    ? new NoSuchBead(cause)
    : new Error(cause);
}

/** A command's JSON, out of the envelope that bd 2 announces. Undefined where it prints none. */
export async function askTracker(tracker: Tracker, args: string[]): Promise<unknown> {
  const value = parseJson(await runTracker(tracker, [...args, "--json"]));
  return isObject(value) && "schema_version" in value && "data" in value ? value.data : value;
}

async function askForRows(tracker: Tracker, args: string[]): Promise<JsonObject[]> {
  let value = await askTracker(tracker, args);
  // bd 0.59 lists as text unless told otherwise.
  if (value === undefined && args[0] === "list") {
    value = await askTracker(tracker, [...args, "--flat"]);
  }
  if (value === undefined) throw new Error(`bd ${args[0]} printed no JSON`);
  return asObjects(asObject(value).issues ?? value);
}

/** The parent that a child's id names. */
export function parentById(id: string): string {
  return /^.+(?=\.\d+$)/.exec(id)?.[0] ?? "";
}

function parentIn({ id, parent, dependencies }: JsonObject): string {
  const link = asObjects(dependencies).find(({ type }) => type === "parent-child");
  return asString(parent) || asString(link?.depends_on_id) || parentById(asString(id));
}

/** The beads that `bd list` or `bd ready` gives with these arguments, however many. */
export async function listBeads(tracker: Tracker, args: string[]): Promise<Bead[]> {
  const rows = await askForRows(tracker, [...args, "--limit", "0"]);
  return rows.map((row) => ({
    id: asString(row.id),
    title: asString(row.title),
    status: asString(row.status),
    type: asString(row.issue_type),
    parent: parentIn(row),
    assignee: asString(row.assignee),
    commentCount: typeof row.comment_count === "number" ? row.comment_count : undefined,
  })).filter(({ id }) => isBeadId(id));
}

export function toComment(row: JsonObject): Comment {
  return { text: asString(row.text), ts: toSeconds(row.created_at) };
}

/** A bead's comments, oldest first, or undefined where there is no such bead. */
export async function listComments(tracker: Tracker, bead: string): Promise<Comment[] | undefined> {
  if (!isBeadId(bead)) return undefined;
  try {
    return (await askForRows(tracker, ["comments", bead])).map(toComment);
  } catch (error) {
    if (error instanceof NoSuchBead) return undefined;
    throw error;
  }
}
