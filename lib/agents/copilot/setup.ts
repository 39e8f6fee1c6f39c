import { homedir } from "node:os";
import { join } from "node:path";
import type { Agent } from "../agent.ts";
import { claude } from "../claude/setup.ts";

const SAMPLE = { timestamp: "2026-01-01T00:00:00Z" };

export const copilot: Agent = {
  name: "copilot",
  title: "Copilot CLI",
  events: {
    session: [{ event: "SessionStart" }],
    compaction: [{ event: "PreCompact" }],
    prompt: [{ event: "UserPromptSubmit" }],
    command: [{ event: "PostToolUse", matcher: "Bash" }],
    read: [{ event: "PostToolUse", matcher: "Read" }],
    edit: [{ event: "PostToolUse", matcher: "Edit|Write" }],
    beforeCall: [{ event: "PreToolUse", matcher: "Bash|Edit|Write" }],
    subagent: [{ event: "UserPromptSubmit" }],
    subagentStop: [{ event: "SubagentStop" }],
  },
  // Of the hooks that answer a prompt only the last is heard, so a nudge would displace lessons.
  unusableHooks: ["knowledge-capture-nudge"],
  readsProjectOf: claude,
  samples: {
    prompt: (prompt) => ({ ...SAMPLE, hook_event_name: "UserPromptSubmit", prompt }),
    command: (command, output) => ({
      ...SAMPLE,
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_input: { command },
      tool_result: { text_result_for_llm: `${output}\n<shellId: 1 completed with exit code 0>` },
    }),
    subagentStop: (transcript, task) => ({
      event: {
        ...SAMPLE,
        hook_event_name: "SubagentStop",
        agent_id: "a1",
        parent_agent_id: "sample",
        transcript_path: transcript,
      },
      row: { type: "user.message", agentId: "a1", data: { content: task } },
    }),
  },
  configFolder: () => process.env.COPILOT_HOME || join(homedir(), ".copilot"),
  settingsFiles: { user: "hooks/hardwon.json" },
  settingsAllowComments: false,
  mcpFiles: () => [],
  entryFor: (command, timeout) => ({ type: "command", command, timeout }),
};
