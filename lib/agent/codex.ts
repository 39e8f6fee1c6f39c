import { basename, join } from "node:path";
import process from "node:process";
import { asObject, asString, asStrings, type JsonObject } from "../support/json.ts";
import { homeFolder } from "../support/user_folders.ts";
import { type Agent, required, unknownEvent } from "./agent.ts";
import type { Happening, ShellRun } from "./event.ts";
import { readRows, textOf } from "./transcript.ts";

const RECENT_BYTES = 512 * 1024;
const PATCHED_FILE = /^\*\*\* (?:Add File|Update File|Move to): (.+)$/gm;

function itemIn(row: JsonObject, type: string): JsonObject[] {
  const event = asObject(row.payload), item = asObject(event.item);
  return event.type === "item_completed" && item.type === type ? [item] : [];
}

function items(transcript: string, type: string, from = 0): JsonObject[] {
  return readRows(transcript, { markers: [`"${type}"`], from }).flatMap((row) => itemIn(row, type));
}

function outcomeOf(execution: JsonObject | undefined): ShellRun["outcome"] {
  if (typeof execution?.exit_code !== "number") return "unknown";
  return execution.exit_code === 0 ? "passed" : "failed";
}

function decodeTool(payload: JsonObject, transcript: string): Happening | undefined {
  if (payload.tool_name !== "Bash" && payload.tool_name !== "apply_patch") return undefined;
  const command = required(asObject(payload.tool_input), "command");
  if (payload.tool_name === "apply_patch") {
    return {
      kind: "file",
      paths: [...command.matchAll(PATCHED_FILE)].map((match) => match[1] ?? ""),
    };
  }
  // The event is the same whether the command failed or not. Only the transcript has its exit code.
  const execution = items(transcript, "CommandExecution", -RECENT_BYTES)
    .findLast(({ id }) => id === payload.tool_use_id);
  const output = asString(payload.tool_response);
  return { kind: "shell", run: { command, output, outcome: outcomeOf(execution) } };
}

function decodePrompt(payload: JsonObject, transcript: string): Happening {
  const text = required(payload, "prompt");
  // A subagent's task arrives as its first prompt, which tells us more than SubagentStart does.
  if (payload.agent_id) {
    return {
      kind: "subagentStart",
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
    readRows(transcript, { markers: ['"session_meta"'], until: RECENT_BYTES })[0]?.payload,
  );
}

/** Newer models name a subagent and encrypt its task. With older ones the task follows as a prompt. */
function decodeSubagentStart(payload: JsonObject, transcript: string): Happening | undefined {
  const path = asString(sessionFacts(transcript).agent_path);
  if (!path) return undefined;
  const task = { id: required(payload, "agent_id"), text: basename(path).replaceAll("_", " ") };
  return { kind: "subagentStart", candidateTasks: () => [{ ...task, isOnlyNamed: true }] };
}

function decode(payload: JsonObject): Happening | undefined {
  const transcript = asString(payload.transcript_path),
    own = asString(payload.agent_transcript_path);
  switch (payload.hook_event_name) {
    case "SessionStart":
      return {
        kind: "session",
        isFreshContext: payload.source === "compact" || payload.source === "clear",
        isTeammate: false,
        isHeadless: () => sessionFacts(transcript).source === "exec",
      };
    case "SubagentStart":
      return decodeSubagentStart(payload, transcript);
    case "UserPromptSubmit":
      return decodePrompt(payload, transcript);
    case "PostToolUse":
      return decodeTool(payload, transcript);
    case "SubagentStop":
      return {
        kind: "subagentStop",
        task: () => textOf(items(own, "UserMessage").at(-1)?.content),
        runs: () =>
          items(own, "CommandExecution").map((execution) => ({
            command: asStrings(execution.command).at(-1) ?? "",
            output: asString(execution.aggregated_output),
            outcome: outcomeOf(execution),
          })),
      };
    default:
      return unknownEvent(payload);
  }
}

export const codex: Agent = {
  name: "codex",
  title: "Codex CLI",
  // Its SessionStart has no turn, and differs from Claude Code's only in the transcript's name.
  recognises: (payload) =>
    ("turn_id" in payload && !("prompt_id" in payload)) ||
    basename(asString(payload.transcript_path)).startsWith("rollout-"),
  decode,
  promptIdField: "turn_id",
  triggers: {
    session: { event: "SessionStart" },
    prompt: { event: "UserPromptSubmit" },
    shellPassed: { event: "PostToolUse", matcher: "Bash" },
    shellFailed: { event: "PostToolUse", matcher: "Bash" },
    file: { event: "PostToolUse", matcher: "apply_patch" },
    subagentStart: [{ event: "UserPromptSubmit" }, { event: "SubagentStart" }],
    subagentStop: { event: "SubagentStop" },
  },
  configFolder: () => process.env.CODEX_HOME || join(homeFolder(), ".codex"),
  settingsFiles: { user: "hooks.json" },
  settingsAllowComments: false,
  mcpFiles: (
    root,
  ) => [join(codex.configFolder(), "config.toml"), join(root, ".codex", "config.toml")],
  entryFor: (command, timeout) => ({ type: "command", command, timeout }),
  approvalStep: "Codex runs a hook only once you have approved it: start codex and type /hooks.",
};
