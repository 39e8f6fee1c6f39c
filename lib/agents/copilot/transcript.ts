import { statSync } from "node:fs";
import { asObject, asString, type JsonObject } from "../../support/json.ts";
import type { ShellRun } from "../../support/shell_run.ts";
import { pause } from "../../support/time.ts";
import { readRows } from "../transcript.ts";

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
  return readRows(transcript, { markers: [`"${type}"`] })
    .filter((row) => row.type === type && row.agentId === agentId).map(({ data }) =>
      asObject(data)
    );
}

export function taskOf(transcript: string, agentId: string): string {
  return asString(dataOf(transcript, agentId, "user.message")[0]?.content);
}

export function runsOf(transcript: string, agentId: string): ShellRun[] {
  const results = new Map(
    dataOf(transcript, agentId, "tool.execution_complete").map((
      { toolCallId, result },
    ) => [toolCallId, asObject(result)]),
  );
  return dataOf(transcript, agentId, "tool.execution_start").filter(({ toolName }) =>
    toolName === "bash"
  ).map((call) =>
    reportedRun(
      asString(asObject(call.arguments).command),
      asString(results.get(call.toolCallId)?.content),
    )
  );
}
