import { existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import type { ShellRun } from "../../command/shell_run.ts";
import { readText } from "../../support/files.ts";
import { asObject, asObjects, asString, type JsonObject, parseJson } from "../../support/json.ts";
import { join } from "../../support/paths.ts";
import type { Shell } from "../../support/system.ts";
import { pause } from "../../support/time.ts";
import type { Task, ToolCallLog } from "../event.ts";
import { readSideFile } from "../side_file.ts";
import {
  firstRow,
  readRows,
  rowContains,
  type StepFilter,
  textOf,
  timeOf,
  type TranscriptHead,
  type Transcripts,
  type TranscriptStep,
  type TypedMessage,
  visitRows,
} from "../transcript.ts";
import { claudeFolder } from "./folders.ts";

export const CLAUDE_SHELL_TOOLS = ["Bash", "PowerShell"];
export const CLAUDE_EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];

const MAX_PENDING = 32;
const CALL = '"tool_use"';
const RESULT = '"tool_result"';
/** A call that was just made is near the end of the transcript. */
const RECENT_BYTES = 2 * 1024 * 1024;

export function shellOf(tool: unknown): Shell {
  return tool === "PowerShell" ? "powershell" : "sh";
}

function blocksIn(row: JsonObject, rowType: string, blockType: string): JsonObject[] {
  if (row.type !== rowType) return [];
  return asObjects(asObject(row.message).content).filter(({ type }) => type === blockType);
}

function callsIn(row: JsonObject): JsonObject[] {
  return blocksIn(row, "assistant", "tool_use");
}

function resultsIn(row: JsonObject): JsonObject[] {
  return blocksIn(row, "user", "tool_result");
}

/** Undefined where the output was short enough to be in the result itself. */
export function wholeOutput({ persistedOutputPath, stdout }: JsonObject): string | undefined {
  if (typeof persistedOutputPath !== "string") return undefined;
  return readSideFile(persistedOutputPath, join(claudeFolder(), "projects")) ?? asString(stdout);
}

function subagentFolder(transcript: string): string {
  return join(transcript.replace(/\.jsonl$/, ""), "subagents");
}

/** A context's own transcript. A teammate in a pane of its own has no agent id. */
export function transcriptOf(transcript: string, agentId: string): string {
  return agentId
    ? join(subagentFolder(transcript), basename(`agent-${agentId}.jsonl`))
    : transcript;
}

function subagentFiles(transcript: string, suffix: string): string[] {
  const folder = subagentFolder(transcript);
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(suffix)
  ).map((name) => join(folder, name));
}

function readMeta(path: string): JsonObject {
  return asObject(parseJson(readText(path) ?? ""));
}

export function toolCallLog(transcript: string): ToolCallLog {
  return {
    files: () => transcript ? [transcript, ...subagentFiles(transcript, ".jsonl")] : [],
    marker: CALL,
    callsIn: (row) => callsIn(row).map(({ name }) => asString(name)),
  };
}

function visitSteps(
  file: string,
  { isWanted, onBroken }: StepFilter,
  visit: (step: TranscriptStep) => void,
): void {
  // A result's row has the folder as it is after the command's own `cd`, so the call's is kept.
  const calls = new Map<string, Pick<ShellRun, "command" | "shell"> & { cwd: string }>();
  const wants = (line: Buffer): boolean =>
    line.includes(CALL) || calls.keys().some((id) => line.includes(id));
  visitRows(file, { wants, onBroken }, (row) => {
    const place = {
      agentId: "",
      time: timeOf(row),
      cwd: asString(row.cwd),
      branch: asString(row.gitBranch),
    };
    for (const { id, name, input } of callsIn(row)) {
      const command = asString(asObject(input).command);
      if (CLAUDE_EDIT_TOOLS.includes(asString(name))) visit({ ...place, id: "" });
      else if (CLAUDE_SHELL_TOOLS.includes(asString(name)) && isWanted?.(command) !== false) {
        calls.set(asString(id), { command, shell: shellOf(name), cwd: place.cwd });
        // A call that was cut off never gets its result.
        if (calls.size > MAX_PENDING) calls.delete(calls.keys().next().value ?? "");
      }
    }
    for (const { tool_use_id, content, is_error } of resultsIn(row)) {
      const call = calls.get(asString(tool_use_id));
      if (!call || !calls.delete(asString(tool_use_id))) continue;
      const output = wholeOutput(asObject(row.toolUseResult)) ?? textOf(content);
      // A call that was refused or is still running has no exit code.
      const isOver = is_error
        ? /^(?:Error: )?Exit code \d/.test(output)
        : !asObject(row.toolUseResult).backgroundTaskId;
      const outcome = !isOver ? "unknown" : is_error ? "failed" : "passed";
      visit({
        ...place,
        id: `${row.uuid ?? file} ${tool_use_id}`,
        cwd: call.cwd,
        run: { command: call.command, shell: call.shell, output, outcome },
      });
    }
  });
}

/** A fork copies the rows of its conversation with their ids, so the first id names that. */
function head(file: string): TranscriptHead | undefined {
  const row = firstRow(file, '"cwd"', ({ cwd, message, uuid }) => cwd && (message || uuid));
  if (!row) return undefined;
  const session = asString(row.sessionId) || basename(file, ".jsonl");
  return {
    session,
    conversation: asString(row.uuid) || session,
    isSubagent: row.isSidechain === true || file.includes("/subagents/"),
    cwd: asString(row.cwd),
    branch: asString(row.gitBranch),
    time: timeOf(row),
  };
}

const REFUSAL =
  /^The user doesn't want to proceed[^]*?(?:the user said:|reason for the rejection:)\s*([^]*?)(?:\n\nNote: [^]*)?$/;

/** Whether a prompt comes from `claude -p`, a timer or the client itself. Apps on the other SDKs have people typing. */
export function isAutomated(entrypoint: unknown, source: unknown): boolean {
  return entrypoint === "sdk-cli" || /^(?:system|\w+_wakeup)$/.test(asString(source));
}

function typedIn(row: JsonObject): string[] {
  const { type, prompt, commandMode } = asObject(row.attachment);
  if (row.isMeta || row.isSidechain || row.isCompactSummary) return [];
  if (isAutomated(row.entrypoint, row.promptSource ?? row.source)) return [];
  if (type === "queued_command") return commandMode === "prompt" ? [textOf(prompt)] : [];
  const results = resultsIn(row);
  if (results.length > 0) {
    return results.flatMap(({ content, is_error }) =>
      is_error === true && REFUSAL.exec(textOf(content))?.[1] || []
    );
  }
  return row.type === "user" ? [textOf(asObject(row.message).content)] : [];
}

function visitTyped(file: string, visit: (message: TypedMessage) => void): void {
  // A row says what it is near its start, and a result can be very long.
  const wants = (line: Buffer): boolean => {
    const start = line.subarray(0, 2000);
    return start.includes(RESULT)
      ? start.includes("want to proceed")
      : start.includes('"user"') || start.includes('"queued_command"');
  };
  visitRows(file, { wants }, (row) => {
    for (const text of typedIn(row)) visit({ id: asString(row.uuid), time: timeOf(row), text });
  });
}

export const claudeTranscripts: Transcripts = {
  folders: ["projects"],
  head,
  visitSteps,
  visitTyped,
};

/** A subagent's task, which is its first message, once that is written. A teammate has none. */
export function subagentTask(transcript: string): string | undefined {
  if (readMeta(transcript.replace(/\.jsonl$/, ".meta.json")).teamName) return "";
  let task: string | undefined;
  visitRows(
    transcript,
    { wants: (line) => task === undefined && line.includes('"user"') },
    (row) => {
      if (row.type === "user" && !row.isMeta) task ??= textOf(asObject(row.message).content);
    },
  );
  return task?.trimStart().startsWith("<teammate-message") ? "" : task;
}

/** In auto mode a subagent reports through a tool, which refuses a second report. */
export function hasHandedBack(transcript: string): boolean {
  const tool = "SubagentHandback";
  return readRows(transcript, { wants: rowContains(tool), from: -RECENT_BYTES }).flatMap(callsIn)
    .some(({ name }) => name === tool);
}

/** What a teammate's lead has sent it. */
export function assignments(transcript: string): string[] {
  return readRows(transcript, { wants: rowContains("<teammate-message") })
    .filter(({ type }) => type === "user").map(({ message }) => textOf(asObject(message).content));
}

/**
 * SubagentStart carries no task, and the subagent's own files come later. The parent's calls that
 * have neither a result nor a subagent yet are the ones that could be its task.
 */
function unstartedTasks(transcript: string, agentType: string, agentId: string): Task[] {
  const rows = readRows(transcript, { wants: rowContains(CALL, RESULT), from: -RECENT_BYTES });
  const settled = new Set([
    ...rows.flatMap(resultsIn).map((result) => result.tool_use_id),
    ...subagentFiles(transcript, ".meta.json").filter((path) => !path.includes(agentId))
      .map((path) => readMeta(path).toolUseId),
  ]);
  return rows.flatMap(callsIn).flatMap(({ id, name, input }) => {
    const { prompt, subagent_type = "general-purpose", name: teammate } = asObject(input);
    const fits = (name === "Agent" || name === "Task") &&
      [subagent_type, teammate].includes(agentType);
    return fits && !settled.has(id) ? [{ id: asString(id), text: asString(prompt) }] : [];
  });
}

const WRITE_DELAY_MS = 40;
const LOOKS = 4;

/** The call reaches the transcript some milliseconds after the hook starts, as do its siblings. */
export function startingTasks(
  transcript: string,
  agentType: string,
  agentId: string,
): Task[] {
  for (let look = 0; look < LOOKS; look++) {
    pause(WRITE_DELAY_MS);
    const tasks = unstartedTasks(transcript, agentType, agentId);
    if (tasks.length > 0) return tasks;
  }
  return [];
}

/**
 * Whether the model sent a call in a later reply than another, and so has read that one's result.
 * Undefined where the transcript does not have both in time.
 */
export function isInLaterReply(
  transcript: string,
  call: string,
  earlier: string,
): boolean | undefined {
  for (let look = 0; look < 3 * LOOKS && existsSync(transcript); look++) {
    const rows = readRows(transcript, { wants: rowContains(call, earlier), from: -RECENT_BYTES });
    const [own, other] = [call, earlier].map((wanted) =>
      asObject(rows.find((row) => callsIn(row).some(({ id }) => id === wanted))?.message).id
    );
    if (own) return other === undefined ? undefined : own !== other;
    pause(WRITE_DELAY_MS);
  }
  return undefined;
}
