/** How each real client is set up, and how its model calls a tool. */
import { bash, claude } from "./claude.ts";
import { codex, exec } from "./codex.ts";
import { copilot, copilotBash } from "./copilot.ts";
import { gemini, NODE, setUpGemini, shell } from "./gemini.ts";
import { call } from "./mock_model.ts";
import { opencode, opencodeBash, RUNS_OPENCODE } from "./opencode.ts";

export const VAULT = `${import.meta.dirname}/mock_vault.sh`;

export const CLIENTS = {
  "Claude Code": {
    name: "claude",
    settings: "../home/.claude/settings.json",
    setUp: (box) => box.hardwon("install"),
    session: claude,
    run: bash,
    create: (file_path, content = "y") => call("Write", { file_path, content }),
  },
  "Codex CLI": {
    name: "codex",
    settings: "../home/.codex/hooks.json",
    setUp: (box) => box.hardwon("install", "--agent", "codex", "--nudge"),
    session: codex,
    run: exec,
    touch: (path) =>
      call("apply_patch", `*** Begin Patch\n*** Update File: ${path}\n@@\n-x\n+y\n*** End Patch`),
    create: (path, text = "y") =>
      call("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+${text}\n*** End Patch`),
    searchVault: call("search_notes", {}, { namespace: "mcp__obsidian" }),
  },
  "Gemini CLI": {
    name: "gemini",
    skip: !NODE,
    settings: "../home/.gemini/settings.json",
    setUp(box) {
      setUpGemini(box, { obsidian: { command: VAULT } });
      box.hardwon("install", "--agent", "gemini");
    },
    session: gemini,
    run: shell,
    touch: (file_path) => call("read_file", { file_path }),
    create: (file_path, content = "y") => call("write_file", { file_path, content }),
    searchVault: call("mcp_obsidian_search_notes", {}),
  },
  "Copilot CLI": {
    name: "copilot",
    settings: "../home/.copilot/hooks/hardwon.json",
    setUp: (box) => box.hardwon("install", "--agent", "copilot"),
    session: copilot,
    run: copilotBash,
    touch: (path) => call("view", { path }),
    create: (path, file_text = "y") => call("create", { path, file_text }),
    delegate: (prompt) =>
      call("task", {
        agent_type: "general-purpose",
        name: "helper",
        description: "work",
        mode: "sync",
        prompt,
      }),
  },
  "OpenCode": {
    name: "opencode",
    skip: !RUNS_OPENCODE,
    settings: "../home/.config/opencode/hardwon.json",
    setUp: (box) => box.hardwon("install", "--agent", "opencode"),
    session: opencode,
    run: opencodeBash,
    touch: (filePath) => call("read", { filePath }),
    create: (filePath, content = "y") => call("write", { filePath, content }),
    delegate: (prompt) => call("task", { subagent_type: "general", description: "work", prompt }),
  },
  "OpenCode 2": {
    name: "opencode",
    skip: !RUNS_OPENCODE,
    settings: "../home/.config/opencode/hardwon.json",
    setUp: (box) => box.hardwon("install", "--agent", "opencode"),
    session: (box, script, options) => opencode(box, script, { ...options, isSecond: true }),
    run: (command) => call("shell", { command }),
    touch: (path) => call("read", { path }),
    create: (path, content = "y") => call("write", { path, content }),
    delegate: (prompt) => call("subagent", { agent: "general", description: "work", prompt }),
  },
};
