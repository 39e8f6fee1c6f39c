import { asString, type JsonObject } from "../support/json.ts";
import type { Happening } from "./event.ts";

/** What a hook can ask to be called for. */
export type Trigger =
  | "session"
  | "prompt"
  | "shellPassed"
  | "shellFailed"
  | "file"
  | "subagentStart"
  | "subagentStop"
  | "teammateIdle";

export interface NativeEvent {
  event: string;
  matcher?: string;
}

/** All that differs between coding agents. */
export interface Agent {
  /** The value of `--agent`. */
  name: string;
  title: string;
  /** Whether a payload is in this agent's dialect. */
  recognises(payload: JsonObject): boolean;
  /** Undefined for an event that bears on no hook. Throws on one that it cannot read. */
  decode(payload: JsonObject): Happening | undefined;
  /** The field that tells one prompt from another. */
  promptIdField: string;
  /** Its own event for each trigger that it has. */
  triggers: Partial<Record<Trigger, NativeEvent | NativeEvent[]>>;
  /** Its folder of user settings. */
  configFolder(): string;
  /** The settings file in that folder, and those relative to a project. */
  settingsFiles: { user: string; project?: string; local?: string };
  settingsAllowComments: boolean;
  /** The files that could configure an MCP server for a project. */
  mcpFiles(root: string): string[];
  /** A hook's entry in the settings, which runs this shell line. */
  entryFor(command: string, timeoutSeconds: number): JsonObject;
  /** What the user must do before the hooks run, if anything. */
  approvalStep?: string;
}

/** A text field without which the event means nothing. */
export function required(object: JsonObject, field: string): string {
  if (typeof object[field] !== "string") throw new Error(`the input has no "${field}" text`);
  return asString(object[field]);
}

export function unknownEvent(payload: JsonObject): never {
  throw new Error(`unknown event "${asString(payload.hook_event_name).slice(0, 60)}"`);
}
