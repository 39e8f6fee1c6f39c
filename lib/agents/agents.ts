import process from "node:process";
import type { Agent } from "./agent.ts";
import { claude } from "./claude/setup.ts";
import { codex } from "./codex/setup.ts";
import { copilot } from "./copilot/setup.ts";
import { cursor } from "./cursor/setup.ts";
import { gemini } from "./gemini/setup.ts";
import { opencode } from "./opencode/setup.ts";

export const AGENTS: Agent[] = [claude, codex, gemini, copilot, opencode, cursor];

/** The one that is meant where `--agent` is left out. */
export const DEFAULT_AGENT = claude;

export function agentNamed(name: string | undefined): Agent | undefined {
  return AGENTS.find((agent) => agent.name === name);
}

/** The session in whose shell a command runs, or "" where no agent says. */
export function surroundingSession(): string {
  return AGENTS.map(({ sessionVariable = "" }) => process.env[sessionVariable]).find(Boolean) ?? "";
}
