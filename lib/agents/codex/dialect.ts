import { basename } from "node:path";
import { asObject, asString, asStrings, type JsonObject } from "../../support/json.ts";
import type { ShellRun } from "../../failure/run.ts";
import {
  type Dialect,
  outcomeOf,
  required,
  startOf,
  unknownEvent,
  usualOrigin,
  usualReply,
} from "../dialect.ts";
import type { EventBody } from "../event.ts";
import { patchedFiles } from "../patch.ts";
import { containing, readRows, textOf, visitRows } from "../transcript.ts";

const RECENT_BYTES = 512 * 1024;

function itemIn(row: JsonObject, type: string): JsonObject[] {
  const event = asObject(row.payload);
  const item = asObject(event.item);
  return event.type === "item_completed" && item.type === type ? [item] : [];
}

function items(transcript: string, type: string, from = 0): JsonObject[] {
  return readRows(transcript, { wants: containing(`"${type}"`), from }).flatMap((row) =>
    itemIn(row, type)
  );
}

function shellRuns(transcript: string, isWanted: (command: string) => boolean): ShellRun[] {
  const runs: ShellRun[] = [];
  visitRows(transcript, { wants: containing('"CommandExecution"') }, (row) => {
    for (const execution of itemIn(row, "CommandExecution")) {
      const command = asStrings(execution.command).at(-1) ?? "";
      const output = asString(execution.aggregated_output);
      if (isWanted(command)) {
        runs.push({ command, output, outcome: outcomeOf(execution.exit_code) });
      }
    }
  });
  return runs;
}

function decodeTool(payload: JsonObject, transcript: string): EventBody | undefined {
  if (payload.tool_name !== "Bash" && payload.tool_name !== "apply_patch") return undefined;
  const command = required(asObject(payload.tool_input), "command");
  const isBefore = payload.hook_event_name === "PreToolUse";
  if (payload.tool_name === "apply_patch") {
    return { kind: isBefore ? "beforeCall" : "edit", paths: patchedFiles(command) };
  }
  if (isBefore) return { kind: "beforeCall", command, paths: [] };
  // The event is the same whether the command failed or not. Only the transcript has its exit code.
  const execution = items(transcript, "CommandExecution", -RECENT_BYTES)
    .findLast(({ id }) => id === payload.tool_use_id);
  const output = asString(payload.tool_response);
  return { kind: "command", run: { command, output, outcome: outcomeOf(execution?.exit_code) } };
}

function decodePrompt(payload: JsonObject, transcript: string): EventBody {
  const text = required(payload, "prompt");
  // A subagent's task arrives as its first prompt, which tells us more than SubagentStart does.
  if (payload.agent_id) {
    return {
      kind: "subagent",
      candidateTasks: () => [{ id: asString(payload.turn_id), text }],
    };
  }
  const callsIn = (row: JsonObject): string[] =>
    itemIn(row, "McpToolCall").map(({ server, tool }) => `mcp__${server}__${tool}`);
  const toolCalls = { files: () => [transcript], marker: '"McpToolCall"', callsIn };
  return { kind: "prompt", text, isTyped: true, toolCalls };
}

/** What a transcript's first row says about its session. */
function sessionFacts(transcript: string): JsonObject {
  return asObject(
    readRows(transcript, { wants: containing('"session_meta"'), until: RECENT_BYTES })[0]?.payload,
  );
}

/** Newer models name a subagent and encrypt its task. With older ones the task follows as a prompt. */
function decodeSubagentStart(payload: JsonObject, transcript: string): EventBody | undefined {
  const path = asString(sessionFacts(transcript).agent_path);
  if (!path) return undefined;
  const task = { id: required(payload, "agent_id"), text: basename(path).replaceAll("_", " ") };
  return { kind: "subagent", candidateTasks: () => [{ ...task, isOnlyNamed: true }] };
}

function decode(payload: JsonObject): EventBody | undefined {
  const transcript = asString(payload.transcript_path);
  const own = asString(payload.agent_transcript_path);
  switch (payload.hook_event_name) {
    case "SessionStart":
      return {
        kind: "session",
        isFreshContext: payload.source === "compact" || payload.source === "clear",
        start: startOf(payload),
        isTeammate: false,
        isHeadless: () => sessionFacts(transcript).source === "exec",
      };
    case "SubagentStart":
      return decodeSubagentStart(payload, transcript);
    case "UserPromptSubmit":
      return decodePrompt(payload, transcript);
    case "PreToolUse":
    case "PostToolUse":
      return decodeTool(payload, transcript);
    case "SubagentStop":
      return {
        kind: "subagentStop",
        task: () => textOf(items(own, "UserMessage").at(-1)?.content),
        report: () => asString(payload.last_assistant_message),
        runs: (isWanted) => shellRuns(own, isWanted),
      };
    default:
      return unknownEvent(payload);
  }
}

export const codexDialect: Dialect = {
  client: "codex",
  // Its SessionStart has no turn, and differs from Claude Code's only in the transcript's name.
  recognises: (payload) =>
    ("turn_id" in payload && !("prompt_id" in payload)) ||
    basename(asString(payload.transcript_path)).startsWith("rollout-"),
  decode,
  origin: (payload) => usualOrigin(payload, payload.turn_id),
  encode: usualReply,
};
