import { asObject, asString, asStrings, type JsonObject, parseJson } from "../../support/json.ts";
import { headAndTail } from "../../support/text.ts";
import { outcomeOf } from "../dialect.ts";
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

const RECENT_BYTES = 512 * 1024;

export function itemIn(row: JsonObject, type: string): JsonObject[] {
  const event = asObject(row.payload);
  const item = asObject(event.item);
  return event.type === "item_completed" && item.type === type ? [item] : [];
}

export function items(transcript: string, type: string, from = 0): JsonObject[] {
  return readRows(transcript, { wants: rowContains(`"${type}"`), from }).flatMap((row) =>
    itemIn(row, type)
  );
}

/**
 * Codex's event does not say whether a command failed, so the exit code is read from the
 * transcript.
 */
export function exitCodeOf(transcript: string, callId: unknown): unknown {
  return items(transcript, "CommandExecution", -RECENT_BYTES).findLast(({ id }) => id === callId)
    ?.exit_code;
}

/** What a transcript's first row says about its session. */
export function sessionFacts(transcript: string): JsonObject {
  const row = firstRow(
    transcript,
    '"session_meta"',
    ({ type }) => type === "session_meta",
    RECENT_BYTES,
  );
  return asObject(row?.payload);
}

export function isHeadless(transcript: string): boolean {
  return sessionFacts(transcript).source === "exec";
}

function head(file: string): TranscriptHead | undefined {
  const facts = sessionFacts(file);
  const session = asString(facts.session_id ?? facts.parent_thread_id ?? facts.id);
  return session
    ? {
      session,
      conversation: asString(facts.forked_from_id) || session,
      isSubagent: Boolean(facts.parent_thread_id),
      cwd: asString(facts.cwd),
      branch: asString(asObject(facts.git).branch),
      time: timeOf(facts),
    }
    : undefined;
}

/** What a shell tool's result says, in each of the forms that releases up to 0.140 wrote. */
function parseResult(result: string): { exitCode?: unknown; output: string; process?: string } {
  const { output, metadata } = asObject(result.startsWith("{") && parseJson(result));
  if (metadata) return { exitCode: asObject(metadata).exit_code, output: asString(output) };
  const [header = "", text = ""] = result.split(/^Output:\n([^]*)/m);
  const code = /^(?:Process exited with code|Exit code:) (-?\d+)/m.exec(header)?.[1];
  return {
    exitCode: code && Number(code),
    output: text,
    process: /^Process running with session ID (\d+)/m.exec(header)?.[1],
  };
}

interface OpenCall {
  command: string;
  cwd?: string;
  /** What it has printed so far. */
  output: string;
}

/** Follows the calls of a rollout that has no completed items. Gives a step for the row that ends one. */
function callFollower(): (payload: JsonObject) => Pick<TranscriptStep, "run" | "cwd"> | undefined {
  const calls = new Map<unknown, OpenCall>();
  const running = new Map<string, OpenCall>();
  return ({ type, name, call_id, ...fields }) => {
    if (name === "apply_patch") return {};
    if (type === "function_call") {
      const { cmd, command, workdir, session_id } = asObject(parseJson(asString(fields.arguments)));
      const line = asStrings([cmd ?? command].flat()).at(-1);
      const call = line
        ? { command: line, cwd: asString(workdir), output: "" }
        : running.get(String(session_id));
      if (call) calls.set(call_id, call);
      return undefined;
    }
    const call = calls.get(call_id);
    if (!call || !calls.delete(call_id)) return undefined;
    const { exitCode, output, process } = type === "exec_command_end"
      ? { exitCode: fields.exit_code, output: asString(fields.aggregated_output) }
      : parseResult(textOf(fields.output));
    const whole = { ...call, output: headAndTail(call.output + output, 30_000) };
    if (process) return void running.set(process, whole);
    return {
      cwd: call.cwd,
      run: { command: call.command, output: whole.output, outcome: outcomeOf(exitCode) },
    };
  };
}

function visitSteps(
  file: string,
  { isWanted, onBroken }: StepFilter,
  visit: (step: TranscriptStep) => void,
): void {
  const follow = callFollower();
  const isItem = rowContains('"CommandExecution"', '"FileChange"');
  const isEarlierForm = rowContains(
    '"item_completed"',
    '"function_call',
    '"apply_patch"',
    '"exec_command_end"',
  );
  // Where there are completed items, the other rows only repeat them.
  let hasItems = false;
  visitRows(
    file,
    { wants: (line) => hasItems ? isItem(line) : isEarlierForm(line), onBroken },
    (row) => {
      const payload = asObject(row.payload);
      const place = { agentId: "", time: timeOf(row) };
      hasItems ||= ["UserMessage", "CommandExecution"].some((type) => itemIn(row, type).length > 0);
      const step = hasItems ? undefined : follow(payload);
      if (step && isWanted?.(step.run?.command ?? "") !== false) {
        visit({
          ...place,
          ...step,
          id: `${row.timestamp} ${payload.call_id}`,
        });
      }
      if (itemIn(row, "FileChange").length > 0) visit({ ...place, id: "" });
      for (
        const { id, command: words, cwd, aggregated_output, exit_code } of itemIn(
          row,
          "CommandExecution",
        )
      ) {
        const command = asStrings(words).at(-1) ?? "";
        if (isWanted?.(command) === false) continue;
        visit({
          ...place,
          id: `${payload.turn_id ?? file} ${id} ${payload.thread_id}`,
          cwd: asString(cwd).startsWith("file:///")
            ? URL.parse(asString(cwd))?.pathname.replace(/^\/(?=\w:)/, "").replace(
              /(?:%[\dA-F]{2})+/g,
              decodeURIComponent,
            )
            : undefined,
          run: { command, output: asString(aggregated_output), outcome: outcomeOf(exit_code) },
        });
      }
    },
  );
}

function visitTyped(file: string, visit: (message: TypedMessage) => void): void {
  if (isHeadless(file)) return;
  visitRows(file, { wants: rowContains('"UserMessage"', '"user_message"') }, (row) => {
    const { type, message } = asObject(row.payload);
    const text = type === "user_message"
      ? asString(message)
      : textOf(itemIn(row, "UserMessage")[0]?.content);
    visit({ id: "", time: timeOf(row), text });
  });
}

export const codexTranscripts: Transcripts = {
  visitTyped,
  folders: ["sessions", "archived_sessions"],
  head,
  visitSteps,
};
