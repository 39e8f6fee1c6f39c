import { basename } from "node:path";
import { asObject, asString, type JsonObject } from "../../support/json.ts";
import {
  type Dialect,
  editEvent,
  outcomeOf,
  required,
  startOf,
  unknownEvent,
  usualOrigin,
  usualReply,
} from "../dialect.ts";
import type { EventBody } from "../event.ts";
import { patchChanges } from "../patch.ts";
import { runReader, textOf } from "../transcript.ts";
import {
  codexTranscripts,
  exitCodeOf,
  isHeadless,
  itemIn,
  items,
  sessionFacts,
} from "./transcript.ts";

function decodeTool(payload: JsonObject, transcript: string): EventBody | undefined {
  if (payload.tool_name !== "Bash" && payload.tool_name !== "apply_patch") return undefined;
  const command = required(asObject(payload.tool_input), "command");
  const isBefore = payload.hook_event_name === "PreToolUse";
  if (payload.tool_name === "apply_patch") {
    return editEvent(patchChanges(command), isBefore);
  }
  if (isBefore) return { kind: "beforeCall", command, changes: [] };
  const outcome = outcomeOf(exitCodeOf(transcript, payload.tool_use_id));
  const output = asString(payload.tool_response);
  return { kind: "command", run: { command, output, outcome }, changedFiles: [] };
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
  return {
    kind: "prompt",
    text,
    isTyped: true,
    isAutomated: () => isHeadless(transcript),
    toolCalls,
  };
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
        isHeadless: () => isHeadless(transcript),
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
        runs: runReader(codexTranscripts, own),
      };
    default:
      return unknownEvent(payload);
  }
}

export const codexDialect: Dialect = {
  client: "codex",
  sizeOf: (text) => Buffer.byteLength(text),
  decode,
  origin: (payload) => ({
    ...usualOrigin(payload, payload.turn_id),
    conversation: () => codexTranscripts.head(asString(payload.transcript_path))?.conversation,
  }),
  encode: usualReply,
};
