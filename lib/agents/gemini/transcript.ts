import { basename } from "node:path";
import type { ShellRun } from "../../command/shell_run.ts";
import { readText } from "../../support/files.ts";
import { asObject, asObjects, asString, type JsonObject } from "../../support/json.ts";
import { ancestors, dirname, join, resolve } from "../../support/paths.ts";
import {
  firstRow,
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
import { GEMINI_EDIT_TOOLS, GEMINI_SHELL_TOOL, shellRun } from "./dialect.ts";

/** Rows name no folder, so it comes from the file beside `chats`. */
function projectOfChat(file: string): string {
  const chats = ancestors(file).find((folder) => basename(folder) === "chats");
  return readText(join(dirname(chats ?? file), ".project_root"))?.trim() ?? "";
}

function head(file: string): TranscriptHead | undefined {
  const row = firstRow(
    file,
    '"projectHash"',
    ({ sessionId, startTime }) => sessionId && startTime,
    256 * 1024,
  );
  if (!row) return undefined;
  const isSubagent = row.kind === "subagent";
  const session = isSubagent ? basename(dirname(file)) : asString(row.sessionId);
  return {
    session,
    conversation: session,
    isSubagent,
    cwd: projectOfChat(file),
    branch: "",
    time: timeOf({ timestamp: row.startTime }),
  };
}

/** The display is a text, or a terminal's rows of styled pieces. */
function displayed(display: unknown): string {
  if (!Array.isArray(display)) return asString(display);
  return display.map((row) => asObjects(row).map(({ text }) => asString(text)).join("").trimEnd())
    .join("\n");
}

function runOf({ args, result, resultDisplay }: JsonObject): ShellRun {
  const report = asString(
    asObject(asObject(asObjects(result)[0]?.functionResponse).response).output,
  );
  const run = shellRun({ command: "", ...asObject(args) }, report);
  // The display has all of a long output, but wraps its lines.
  return /^Output too large|characters omitted\]/m.test(report)
    ? { ...run, output: displayed(resultDisplay) }
    : run;
}

function visitSteps(
  file: string,
  { isWanted, onBroken }: StepFilter,
  visit: (step: TranscriptStep) => void,
): void {
  const project = projectOfChat(file);
  // A message is written again as its calls end, and once more after a compaction.
  const seen = new Set<string>();
  visitRows(file, { wants: rowContains('"functionResponse"'), onBroken }, (row) => {
    for (const call of asObjects(row.toolCalls).filter(({ status }) => status === "success")) {
      const step = { id: asString(call.id), agentId: "", time: timeOf(call) };
      if (seen.has(step.id)) continue;
      seen.add(step.id);
      if (GEMINI_EDIT_TOOLS.includes(asString(call.name))) visit(step);
      const run = call.name === GEMINI_SHELL_TOOL && runOf(call);
      if (run && isWanted?.(run.command) !== false) {
        visit({
          ...step,
          run,
          cwd: project && resolve(project, asString(asObject(call.args).dir_path)),
        });
      }
    }
  });
}

function visitTyped(file: string, visit: (message: TypedMessage) => void): void {
  visitRows(file, {
    wants: (line) => line.includes('"user"') && !line.includes('"functionResponse"'),
  }, (row) => {
    if (row.type === "user") {
      visit({ id: asString(row.id), time: timeOf(row), text: textOf(row.content) });
    }
  });
}

export const geminiTranscripts: Transcripts = { visitTyped, folders: ["tmp"], head, visitSteps };
