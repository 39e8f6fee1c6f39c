import type { EventKind, HookName } from "../project/catalogue.ts";
import type { JsonObject } from "../support/json.ts";
import type { Transcripts } from "./transcript.ts";

export interface NativeEvent {
  event: string;
  matcher?: string;
}

export interface Obstacle {
  problem: string;
  remedy: string;
}

export interface PrivateNotes {
  folder: string;
  /** Other projects' notes may be there too. */
  isShared: boolean;
}

/** How the hooks are registered with one agent, and checked. */
export interface Agent {
  /** The value of `--agent`, and its program. */
  name: string;
  title: string;
  /** The agent's own event names for each kind of event that it supports. */
  events: Partial<Record<EventKind, NativeEvent[]>>;
  /** The hooks that cannot work there although it has their events. */
  unusableHooks?: HookName[];
  /** A file in its folder that it needs in order to run the hooks. */
  plugin?: { file: string; text: string };
  /** The agent whose committed hooks it runs as well. */
  readsProjectOf?: Agent;

  /** The variable that holds the session's id in its shell. */
  sessionVariable?: string;
  /** Its folder of user settings. */
  configFolder(): string;
  /** The settings file in that folder, and those relative to a project. */
  settingsFiles: { user: string; project?: string; local?: string };
  settingsAllowComments: boolean;
  /** The files that could configure an MCP server for a project. */
  mcpFiles(root: string): string[];
  /** A hook's entry in the settings, which runs this shell line. */
  entryFor(command: string, timeoutSeconds: number, words?: string[]): JsonObject;
  /** Its entries stand right under their event, each with its own matcher. */
  hasUngroupedEntries?: boolean;
  /** What its settings file must have besides the hooks. */
  requiredSettings?: JsonObject;
  /** Its settings have `permissions.allow`, with rules such as `Bash(hardwon add:*)`. */
  hasAllowRules?: boolean;
  /** Where it keeps private notes about a repository, given the main checkout. */
  privateNotes?(checkout: string): PrivateNotes;
  /** Whether a file that it wrote is such a note, of a kind that could hold for the team. */
  isSharableNote?(path: string, written: string, cwd: string): boolean;
  instructions: {
    /** The instruction files that it loads from a project's root, the usual one first. */
    files(exists: (name: string) => boolean): string[];
    /** A line such as `@AGENTS.md` in them loads that file too. */
    hasImports: boolean;
    /** How much it reads of the files from the repository's root down to its own folder, together. */
    sharedBytes?: number;
  };
  /** It reads skills from its own folder, and not from `~/.agents`. */
  hasOwnSkills?: boolean;
  /** Its past sessions, whose folders are within its own. */
  transcripts?: Transcripts;
  /** The file of past sessions that we do not read. */
  unreadSessions?(): string;
  /** What would keep registered hooks from running, such as a setting or the installed version. */
  obstacle?(): Obstacle | undefined | Promise<Obstacle | undefined>;
  /** What the user must do before the hooks run, if anything. */
  approvalStep?: string;
}
