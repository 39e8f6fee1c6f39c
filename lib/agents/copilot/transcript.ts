import { statSync } from "node:fs";
import { asObject, asString, type JsonObject } from "../../support/json.ts";
import type { ShellRun } from "../../failure/run.ts";
import { pause } from "../../support/time.ts";
import { readRows, visitRows } from "../transcript.ts";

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

export function runsOf(
  transcript: string,
  agentId: string,
  isWanted: (command: string) => boolean,
): ShellRun[] {
  const commands = new Map<string, string>();
  const runs: ShellRun[] = [];
  const wants = (line: Buffer): boolean =>
    line.includes('"tool.execution_start"') || commands.keys().some((id) => line.includes(id));
  visitRows(transcript, { wants }, (row) => {
    const { toolCallId, toolName, arguments: input, result } = asObject(row.data);
    const id = asString(toolCallId);
    const command = commands.get(id) ?? asString(asObject(input).command);
    if (row.agentId !== agentId || !isWanted(command)) return;
    if (row.type === "tool.execution_start" && toolName === "bash") commands.set(id, command);
    else if (row.type === "tool.execution_complete" && commands.delete(id)) {
      runs.push(reportedRun(command, asString(asObject(result).content)));
    }
  });
  return runs;
}
