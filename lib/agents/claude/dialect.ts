import process from "node:process";
import type { ShellRun } from "../../command/shell_run.ts";
import { asObject, asString, asStrings, type JsonObject } from "../../support/json.ts";
import {
  askingReply,
  changeOf,
  type Dialect,
  editEvent,
  required,
  startOf,
  unknownEvent,
  usualOrigin,
  usualReply,
} from "../dialect.ts";
import type { EventBody } from "../event.ts";
import { runReader } from "../transcript.ts";
import {
  assignments,
  CLAUDE_EDIT_TOOLS,
  CLAUDE_SHELL_TOOLS,
  claudeTranscripts,
  hasHandedBack,
  isAutomated,
  isInLaterReply,
  shellOf,
  startingTasks,
  subagentTask,
  toolCallLog,
  transcriptOf,
  wholeOutput,
} from "./transcript.ts";

const UNTYPED_PROMPT = /^\s*<(?:task-notification|teammate-message)\b/;

function shellRun(payload: JsonObject): ShellRun {
  const command = required(asObject(payload.tool_input), "command");
  const durationMs = typeof payload.duration_ms === "number" ? payload.duration_ms : undefined;
  if (payload.hook_event_name === "PostToolUseFailure") {
    const outcome = payload.is_interrupt ? "unknown" : "failed";
    return { command, durationMs, outcome, output: asString(payload.error) };
  }
  const { stdout, stderr, interrupted, backgroundTaskId } = asObject(payload.tool_response);
  const outcome = interrupted || backgroundTaskId ? "unknown" : "passed";
  return {
    command,
    durationMs,
    outcome,
    output: `${wholeOutput(asObject(payload.tool_response)) ?? asString(stdout)}\n${
      asString(stderr)
    }`,
  };
}

function pathIn({ tool_input }: JsonObject): string {
  const input = asObject(tool_input);
  return asString(input.notebook_path) || required(input, "file_path");
}

function decodeCall(payload: JsonObject): EventBody {
  const tool = required(payload, "tool_name");
  if (CLAUDE_EDIT_TOOLS.includes(tool)) {
    return editEvent([changeOf(pathIn(payload), asObject(payload.tool_input))], true);
  }
  // Monitor watches either a command or a socket, and only a command concerns us.
  if (tool === "Monitor") {
    return {
      kind: "beforeCall",
      command: asString(asObject(payload.tool_input).command),
      shell: "sh",
      changes: [],
    };
  }
  if (!CLAUDE_SHELL_TOOLS.includes(tool)) return { kind: "beforeCall", changes: [] };
  return {
    kind: "beforeCall",
    command: required(asObject(payload.tool_input), "command"),
    shell: shellOf(tool),
    changes: [],
  };
}

function decodeEdit(payload: JsonObject): EventBody {
  const path = pathIn(payload);
  const noteText = path.endsWith(".md")
    ? asString(asObject(payload.tool_input).content)
    : undefined;
  return { kind: "edit", paths: [path], noteText };
}

function decodeTool(payload: JsonObject): EventBody | undefined {
  const tool = required(payload, "tool_name");
  if (CLAUDE_SHELL_TOOLS.includes(tool)) {
    const { changedFiles } = asObject(asObject(payload.tool_response).bashEditDiff);
    const run = { ...shellRun(payload), shell: shellOf(tool) };
    return { kind: "command", run, changedFiles: asStrings(changedFiles) };
  }
  if (payload.hook_event_name !== "PostToolUse") return undefined;
  if (tool === "Read") return { kind: "read", paths: [pathIn(payload)] };
  return CLAUDE_EDIT_TOOLS.includes(tool) ? decodeEdit(payload) : undefined;
}

function isHeadless(): boolean {
  return process.env.CLAUDE_CODE_ENTRYPOINT?.startsWith("sdk") ?? false;
}

/** A teammate in a pane sends the same event as `claude --agent NAME`. Only its environment differs. */
function isStartedByLead(): boolean {
  const { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS, CLAUDE_CODE_SESSION_ATTENDED } = process.env;
  return Boolean(CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS) && CLAUDE_CODE_SESSION_ATTENDED !== "1" &&
    !isHeadless();
}

function decode(payload: JsonObject): EventBody | undefined {
  const transcript = asString(payload.transcript_path);
  const agentId = asString(payload.agent_id);
  const agentType = asString(payload.agent_type);
  switch (payload.hook_event_name) {
    case "SessionStart":
      return {
        kind: "session",
        isFreshContext: payload.source === "compact" || payload.source === "clear",
        start: startOf(payload),
        isTeammate: agentType !== "" && payload.source === "startup" && isStartedByLead(),
        isHeadless,
      };
    case "UserPromptSubmit": {
      const text = required(payload, "prompt");
      const isTyped = !UNTYPED_PROMPT.test(text);
      return {
        kind: "prompt",
        text,
        isTyped,
        isAutomated: () => isAutomated(process.env.CLAUDE_CODE_ENTRYPOINT, payload.source),
        toolCalls: toolCallLog(transcript),
      };
    }
    case "PreToolUse": {
      const call = decodeCall(payload);
      const isInLaterReplyThan = (earlier: string): boolean | undefined =>
        isInLaterReply(transcriptOf(transcript, agentId), asString(payload.tool_use_id), earlier);
      return call.kind === "beforeCall" ? { ...call, isInLaterReplyThan } : call;
    }
    case "PostToolUse":
    case "PostToolUseFailure":
      return decodeTool(payload);
    case "SubagentStart":
      required(payload, "agent_id");
      return {
        kind: "subagent",
        candidateTasks: () => startingTasks(transcript, agentType, agentId),
      };
    case "SubagentStop": {
      // Claude Code also sends SubagentStop after compaction, with no agent type.
      if (payload.agent_type === "") return undefined;
      const own = required(payload, "agent_transcript_path");
      return {
        kind: "subagentStop",
        task: () => subagentTask(own) ?? "",
        report: () => asString(payload.last_assistant_message),
        isReportDelivered: () => hasHandedBack(own),
        runs: runReader(claudeTranscripts, own),
      };
    }
    case "TeammateIdle": {
      const own = transcriptOf(transcript, agentId);
      return {
        kind: "teammateIdle",
        name: required(payload, "teammate_name"),
        assignments: () => assignments(own),
        runs: runReader(claudeTranscripts, own),
      };
    }
    default:
      return unknownEvent(payload);
  }
}

export const claudeDialect: Dialect = {
  client: "claude",

  decode,
  origin: (payload) => ({
    ...usualOrigin(payload, payload.prompt_id),
    ownTask: () =>
      subagentTask(transcriptOf(asString(payload.transcript_path), asString(payload.agent_id))),
    conversation: () => claudeTranscripts.head(asString(payload.transcript_path))?.conversation,
  }),
  encode: (reply, payload) => reply.ask ? askingReply(reply) : usualReply(reply, payload),
};
