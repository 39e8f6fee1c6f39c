import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { agentNamed } from "../agents/agents.ts";
import type { ToolCallLog } from "../agents/event.ts";
import { rowContains, visitRows } from "../agents/transcript.ts";
import { USUAL_NUDGE_TOOLS } from "../project/settings.ts";
import { safeName } from "../project/state/flags.ts";
import type { HookContext } from "../session/hook.ts";
import { readText, sizeOf } from "../support/files.ts";
import { asObject, parseJson } from "../support/json.ts";
import { join } from "../support/paths.ts";
import { makePrivateFolder, nudgeFolder, PRIVATE_FILE } from "../support/user_folders.ts";
import { fitsPattern } from "../support/wildcard.ts";
import { countedServers } from "./vault_servers.ts";

/** How far each transcript has been read, by its name: entering a worktree moves the files. */
export type Offsets = Record<string, number>;

/** The offsets from which only future calls are read. */
export function currentEnds(log: ToolCallLog): Offsets {
  return Object.fromEntries(log.files().map((path) => [basename(path), sizeOf(path)]));
}

/** The MCP tools that were called in what the transcripts gained since these offsets. */
export function newCalls(log: ToolCallLog, since: Offsets): { tools: string[]; offsets: Offsets } {
  const offsets: Offsets = {};
  const tools: string[] = [];
  for (const path of log.files()) {
    const size = sizeOf(path);
    const known = Number(since[basename(path)]) || 0;
    const from = known > size ? 0 : known;
    offsets[basename(path)] = from === size
      ? size
      : visitRows(path, { wants: rowContains(log.marker), from }, (row) =>
        tools.push(...log.callsIn(row)));
  }
  return { tools, offsets };
}

/** The servers whose calls count. Reading the agent's configuration is left until it matters. */
export function configuredVaults(
  { event, project, settings }: HookContext<"prompt">,
): string[] {
  const agent = agentNamed(event.client);
  return agent ? countedServers(agent, project.checkout, settings.nudgeTools) : [];
}

/** Agents differ in what they make of a server's punctuation. */
function isToolOf(server: string, tool: string): boolean {
  const words = (name: string): string => name.toLowerCase().replace(/[^a-z\d]+/g, " ");
  return words(tool).startsWith(words(`mcp ${server} `));
}

export function countVaultCalls(
  ctx: HookContext<"prompt">,
  tools: string[],
): number {
  const { nudgeTools } = ctx.settings;
  const others = tools.filter((tool) => !fitsPattern(tool.toLowerCase(), nudgeTools.toLowerCase()));
  const mayBeVault = nudgeTools === USUAL_NUDGE_TOOLS &&
    others.some((tool) => tool.startsWith("mcp_"));
  const servers = mayBeVault ? configuredVaults(ctx) : [];
  return tools.length -
    others.filter((tool) => !servers.some((server) => isToolOf(server, tool))).length;
}

export interface NudgeState {
  /** The vault calls so far. */
  calls: number;
  /** The turns in a row that made none. */
  streak: number;
  offsets: Offsets;
}

function pathOf(sessionId: string): string {
  return join(nudgeFolder(), safeName(sessionId));
}

/** Undefined before the session's first prompt, and where its file is damaged. */
export function readNudgeState(sessionId: string): NudgeState | undefined {
  const { calls, streak, offsets } = asObject(parseJson(readText(pathOf(sessionId)) ?? ""));
  if (typeof calls !== "number" || typeof streak !== "number") return undefined;
  return { calls, streak, offsets: asObject(offsets) as Offsets };
}

export function writeNudgeState(sessionId: string, state: NudgeState): void {
  makePrivateFolder(nudgeFolder());
  writeFileSync(pathOf(sessionId), `${JSON.stringify(state)}\n`, PRIVATE_FILE);
}
