import { statSync } from "node:fs";
import type { ShellRun } from "../../failure/run.ts";
import { asObject, asString, type JsonObject } from "../../support/json.ts";
import { pause } from "../../support/time.ts";
import { outcomeOf } from "../dialect.ts";
import {
  firstRow,
  readRows,
  type StepFilter,
  timeOf,
  type TranscriptHead,
  type Transcripts,
  type TranscriptStep,
  visitRows,
} from "../transcript.ts";

/** A command's result ends in a line about its shell. */
export function reportedRun(command: string, report: string): ShellRun {
  const status = /^<[^<>\n]*exit code (\d+)>$/m.exec(report.slice(report.lastIndexOf("<")));
  if (!status) return { command, output: report, outcome: "unknown" };
  const output = report.slice(0, report.lastIndexOf(status[0]));
  return { command, output, outcome: status[1] === "0" ? "passed" : "failed" };
}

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

function visitSteps(
  file: string,
  { isWanted, onBroken }: StepFilter,
  visit: (step: TranscriptStep) => void,
): void {
  const commands = new Map<string, string>();
  const wants = (line: Buffer): boolean =>
    line.includes('"tool.execution_start"') || commands.keys().some((id) => line.includes(id));
  visitRows(file, { wants, onBroken }, (row) => {
    const { toolCallId, toolName, arguments: input, result, shellExecution } = asObject(row.data);
    const callId = asString(toolCallId);
    const step = {
      id: `${row.id ?? file} ${callId}`,
      agentId: asString(row.agentId),
      time: timeOf(row),
    };
    const command = commands.get(callId) ?? asString(asObject(input).command);
    if (row.type === "tool.execution_complete" && commands.delete(callId)) {
      const run = reportedRun(command, asString(asObject(result).content));
      const { exitCode } = asObject(shellExecution);
      visit({
        ...step,
        run: exitCode === undefined ? run : { ...run, outcome: outcomeOf(exitCode) },
      });
    } else if (row.type !== "tool.execution_start") return;
    else if (toolName === "bash" && isWanted?.(command) !== false) commands.set(callId, command);
    else if (["edit", "create", "apply_patch"].includes(asString(toolName))) visit(step);
  });
}

export const copilotTranscripts: Transcripts = { folders: ["session-state"], head, visitSteps };
