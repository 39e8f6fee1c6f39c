/** Copilot CLI, as it calls hooks that are registered under Claude Code's names. */

import { fingerprint } from "../../support/fingerprint.ts";
import { asObject, asString, type JsonObject, stringsIn } from "../../support/json.ts";
import {
  askingReply,
  changeOf,
  type Dialect,
  editEvent,
  isStartedWith,
  promptOrTask,
  required,
  startOf,
  unknownEvent,
  usualOrigin,
  usualReply,
} from "../dialect.ts";
import type { EventBody, FileChange, Reply } from "../event.ts";
import { patchChanges } from "../patch.ts";
import { runReader } from "../transcript.ts";
import { parseReport, SHELL_READERS } from "./shells.ts";
import { copilotTranscripts, reportOf, runEndedBy, taskOf, waitForRows } from "./transcript.ts";

const SHELL_TOOL = "Bash";
const EDIT_TOOLS = ["Edit", "Write", "apply_patch"];

/** Under some models the input is itself a patch. */
function changesIn({ tool_input: input }: JsonObject): FileChange[] {
  const { path } = asObject(input);
  return typeof path === "string"
    ? [changeOf(path, asObject(input))]
    : stringsIn(input).flatMap(patchChanges);
}

function decodeTool(payload: JsonObject): EventBody | undefined {
  const tool = required(payload, "tool_name");
  const isBefore = payload.hook_event_name === "PreToolUse";
  const report = asString(asObject(payload.tool_result).text_result_for_llm);
  if (tool === SHELL_TOOL) {
    const command = required(asObject(payload.tool_input), "command");
    if (isBefore) return { kind: "beforeCall", command, changes: [] };
    const { output, outcome } = parseReport(report);
    return { kind: "command", run: { command, output, outcome }, changedFiles: [] };
  }
  if (SHELL_READERS.includes(tool) && parseReport(report).outcome !== "unknown") {
    const run = runEndedBy(
      report,
      required(payload, "session_id"),
      Date.parse(asString(payload.timestamp)),
    );
    return run && { kind: "command", run, changedFiles: [] };
  }
  if (EDIT_TOOLS.includes(tool)) {
    return editEvent(changesIn(payload), isBefore);
  }
  return tool === "Read" && !isBefore
    ? { kind: "read", paths: changesIn(payload).map(({ path }) => path) }
    : undefined;
}

function isHeadless(): boolean {
  return isStartedWith("copilot", "-p|--prompt");
}

function decode(payload: JsonObject): EventBody | undefined {
  const agentId = asString(payload.agent_id);
  switch (payload.hook_event_name) {
    case "SessionStart":
      // Copilot drops the earlier opening when a session is resumed, so the context counts as
      // fresh.
      return {
        kind: "session",
        isFreshContext: payload.source === "resume",
        start: startOf(payload),
        isTeammate: false,
        isHeadless,
      };
    case "PreCompact":
      return { kind: "compaction" };
    case "UserPromptSubmit":
      return promptOrTask(payload, isHeadless);
    case "PreToolUse":
    case "PostToolUse":
      return decodeTool(payload);
    case "SubagentStop": {
      const transcript = required(payload, "transcript_path");
      return {
        kind: "subagentStop",
        task(): string {
          waitForRows(transcript, Date.parse(asString(payload.timestamp)));
          return taskOf(transcript, agentId);
        },
        report: () => reportOf(transcript, agentId),
        runs: runReader(copilotTranscripts, transcript, agentId),
      };
    }
    // The first is a call that could not start. SubagentStart has no name, and its task follows as a prompt.
    case "PostToolUseFailure":
    case undefined:
      return undefined;
    default:
      return unknownEvent(payload);
  }
}

/** Copilot reads context only at the top level, and a refusal only as a denied permission. */
function decision(reply: Reply, payload: JsonObject): JsonObject {
  if (reply.ask) return askingReply(reply);
  if (reply.block && payload.hook_event_name === "PreToolUse") {
    return { permissionDecision: "deny", permissionDecisionReason: reply.block };
  }
  return { ...usualReply(reply, payload), additionalContext: reply.context || undefined };
}

/** Copilot does not show `systemMessage`, so a notice is sent as a line of progress. */
function encode(reply: Reply, payload: JsonObject): JsonObject[] {
  return [
    ...reply.alert ? [{ type: "progress", message: reply.alert }] : [],
    decision(reply, payload),
  ];
}

export const copilotDialect: Dialect = {
  client: "copilot",

  decode,
  // Copilot gives no call ids, so the timestamp stands in, though parallel calls can share one.
  origin: (payload) =>
    usualOrigin(
      payload,
      `${payload.timestamp}-${fingerprint(JSON.stringify(payload.tool_input ?? ""))}`,
    ),
  encode,
};
