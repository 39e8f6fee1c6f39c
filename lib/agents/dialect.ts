import type { ShellRun } from "../command/shell_run.ts";
import { asObjects, asString, type JsonObject } from "../support/json.ts";
import { resolve } from "../support/paths.ts";
import { ancestorCommands } from "../support/programs.ts";
import type { EventBodies, EventBody, FileChange, Origin, Reply } from "./event.ts";

/** How one agent talks to a hook. Every hook loads all dialects, so they must stay small. */
export interface Dialect {
  /** The agent's name. */
  client: string;
  /** How much of the agent's limit on context a text takes. By default its length. */
  sizeOf?(text: string): number;
  /** Undefined for an event that bears on no hook. Throws on one that it cannot read. */
  decode(payload: JsonObject): EventBody | undefined;
  origin(payload: JsonObject): Origin;
  /** Several objects are printed a line each. */
  encode(reply: Reply, payload: JsonObject): JsonObject | JsonObject[];
}

/** Reads a text field that the event must have, and throws without it. */
export function required(object: JsonObject, field: string): string {
  if (typeof object[field] !== "string") throw new Error(`the input has no "${field}" text`);
  return asString(object[field]);
}

export function unknownEvent(payload: JsonObject): never {
  throw new Error(`unknown event "${asString(payload.hook_event_name).slice(0, 60)}"`);
}

export function outcomeOf(exitCode: unknown): ShellRun["outcome"] {
  if (typeof exitCode !== "number") return "unknown";
  return exitCode === 0 ? "passed" : "failed";
}

/** For an agent that delivers a subagent's task as that subagent's prompt. */
export function promptOrTask(payload: JsonObject, isHeadless: () => boolean): EventBody {
  const text = required(payload, "prompt");
  const id = asString(payload.agent_id);
  return id
    ? { kind: "subagent", candidateTasks: () => [{ id, text }] }
    : { kind: "prompt", text, isTyped: true, isAutomated: isHeadless };
}

/** The fields that most agents share. They differ in what tells one prompt from another. */
export function usualOrigin(payload: JsonObject, promptId: unknown, workdir?: unknown): Origin {
  return {
    sessionId: required(payload, "session_id"),
    agentId: asString(payload.agent_id),
    cwd: resolve(asString(payload.cwd), asString(workdir)),
    deliveryId: asString(payload.tool_use_id) || asString(promptId),
  };
}

/** The change of a write or an edit, under whichever names an agent's tool has for its texts. */
export function changeOf(path: string, input: JsonObject): FileChange {
  const content = input.content ?? input.file_text;
  if (typeof content === "string") return { path, content };
  const replacements = [input, ...asObjects(input.edits)].map((edit) => ({
    from: asString(edit.old_string ?? edit.old_str ?? edit.oldString),
    to: asString(edit.new_string ?? edit.new_str ?? edit.newString ?? edit.new_source),
    isEverywhere: Boolean(edit.replace_all ?? edit.replaceAll ?? edit.allow_multiple),
  }));
  return { path, replacements: replacements.filter(({ from, to }) => from || to) };
}

export function editEvent(changes: FileChange[], isBefore: boolean): EventBody {
  return isBefore
    ? { kind: "beforeCall", changes }
    : { kind: "edit", paths: changes.map(({ path }) => path) };
}

export function userLine({ alert, notice }: Reply): string {
  return [alert, notice].filter(Boolean).join(" ");
}

/** The reply that most agents take. */
export function usualReply(reply: Reply, payload: JsonObject): JsonObject {
  const { context, block } = reply;
  const notice = userLine(reply);
  const addition = { hookEventName: payload.hook_event_name, additionalContext: context };
  return {
    ...block ? { decision: "block", reason: block } : {},
    ...context ? { hookSpecificOutput: addition } : {},
    ...notice ? { systemMessage: notice } : {},
  };
}

/** For an agent that can put a call to its user, and denies the call itself where nobody attends. */
export function askingReply({ ask, context }: Reply): JsonObject {
  return {
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "ask",
      permissionDecisionReason: ask,
      additionalContext: context || undefined,
    },
  };
}

/** How a conversation starts, by the `source` of its SessionStart. */
export function startOf({ source }: JsonObject): EventBodies["session"]["start"] {
  if (source === "compact") return "compacted";
  return source === "resume" || source === "fork" ? "resumed" : "new";
}

/** Some agents send a headless run's events as any other's. Only a flag or a subcommand on their command line tells. */
export function isStartedWith(program: string, headless: string): boolean {
  return ancestorCommands().some((line) =>
    new RegExp(`^(?:\\S+ +){0,4}?\\S*${program}\\S* (?:.* )?(?:${headless})[ =]`).test(line)
  );
}
