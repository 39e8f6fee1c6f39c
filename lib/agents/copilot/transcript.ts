import { statSync } from "node:fs";
import { homedir } from "node:os";
import { basename } from "node:path";
import process from "node:process";
import type { ShellRun } from "../../command/shell_run.ts";
import { asObject, asString, type JsonObject } from "../../support/json.ts";
import { join } from "../../support/paths.ts";
import { pause } from "../../support/time.ts";
import { outcomeOf } from "../dialect.ts";
import {
  firstRow,
  readRows,
  rowContains,
  type RowFilter,
  type StepFilter,
  timeOf,
  type TranscriptHead,
  type Transcripts,
  type TranscriptStep,
  type TypedMessage,
  visitRows,
} from "../transcript.ts";
import { SHELL_READERS, Shells } from "./shells.ts";

const WRITE_WAIT_MS = 1000;

/** Rows are written in batches, about a tenth of a second after their events. */
export function waitForRows(transcript: string, eventTime: number): void {
  const deadline = Date.now() + WRITE_WAIT_MS;
  const writtenAt = (): number => statSync(transcript, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  while (writtenAt() < eventTime && Date.now() < deadline) pause(10);
}

/** A subagent's rows stand among its parent's. */
function dataOf(transcript: string, agentId: string, type: string): JsonObject[] {
  return readRows(transcript, {
    wants: (line) => line.includes(`"${type}"`) && line.includes(agentId),
  })
    .filter((row) => row.type === type && row.agentId === agentId).map(({ data }) =>
      asObject(data)
    );
}

export function taskOf(transcript: string, agentId: string): string {
  return asString(dataOf(transcript, agentId, "user.message")[0]?.content);
}

export function reportOf(transcript: string, agentId: string): string {
  return asString(dataOf(transcript, agentId, "assistant.message").at(-1)?.content);
}

const START_BYTES = 256 * 1024;

function head(file: string): TranscriptHead | undefined {
  const row = firstRow(
    file,
    '"session.start"',
    ({ type }) => type === "session.start",
    START_BYTES,
  );
  const { sessionId, context } = asObject(row?.data);
  const { cwd, branch } = asObject(context);
  const session = asString(sessionId);
  return row &&
    {
      session,
      conversation: session,
      isSubagent: false,
      cwd: asString(cwd),
      branch: asString(branch),
      time: timeOf(row),
    };
}

function followShells(
  file: string,
  filter: Omit<RowFilter, "wants">,
  visit: (step: TranscriptStep) => void,
): Shells {
  const shells = new Shells();
  const commands = new Map<string, string | undefined>();
  const wants = (line: Buffer): boolean =>
    line.includes('"tool.execution_start"') || commands.keys().some((id) => line.includes(id));
  visitRows(file, { ...filter, wants }, (row) => {
    const { toolCallId, toolName, arguments: input, result, shellExecution } = asObject(row.data);
    const [callId, tool] = [asString(toolCallId), asString(toolName)];
    const step = {
      id: `${row.id ?? file} ${callId}`,
      agentId: asString(row.agentId),
      time: timeOf(row),
    };
    if (row.type === "tool.execution_complete" && commands.has(callId)) {
      const run = shells.after(asString(asObject(result).content), commands.get(callId));
      const { exitCode } = asObject(shellExecution);
      commands.delete(callId);
      if (run) {
        visit({
          ...step,
          run: exitCode === undefined || run.output.trim() === ""
            ? run
            : { ...run, outcome: outcomeOf(exitCode) },
        });
      }
    } else if (row.type !== "tool.execution_start") return;
    else if (tool === "bash" || tool === "powershell") {
      commands.set(callId, asString(asObject(input).command));
    } else if (SHELL_READERS.includes(tool)) commands.set(callId, undefined);
    else if (["edit", "create", "apply_patch"].includes(tool)) visit(step);
  });
  return shells;
}

function visitSteps(
  file: string,
  { isWanted, onBroken }: StepFilter,
  visit: (step: TranscriptStep) => void,
): void {
  followShells(file, { onBroken }, (step) => {
    if (!step.run || isWanted?.(step.run.command) !== false) visit(step);
  });
}

function visitTyped(file: string, visit: (message: TypedMessage) => void): void {
  visitRows(file, { wants: rowContains('"user.message"', '"permission.completed"') }, (row) => {
    const { content, result, source } = asObject(row.data);
    const text = row.type === "user.message"
      ? !row.agentId && !source && content
      : asObject(result).feedback;
    visit({ id: asString(row.id), time: timeOf(row), text: asString(text) });
  });
}

export const copilotTranscripts: Transcripts = {
  visitTyped,
  folders: ["session-state"],
  head,
  visitSteps,
};

const RECENT_BYTES = 4 * 1024 * 1024;

/** The run that a later look at its shell has ended. Only the transcript still has its command. */
export function runEndedBy(
  report: string,
  session: string,
  eventTime: number,
): ShellRun | undefined {
  const file = join(copilotFolder(), "session-state", basename(session), "events.jsonl");
  const find = (): ShellRun | undefined =>
    followShells(file, { from: -RECENT_BYTES }, () => {}).after(report);
  const run = find();
  if (!run) waitForRows(file, eventTime);
  return run ?? find();
}

export function copilotFolder(): string {
  return process.env.COPILOT_HOME || join(homedir(), ".copilot");
}
