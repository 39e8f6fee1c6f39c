import { asObject, asString, asStrings, type JsonObject } from "../../support/json.ts";
import { outcomeOf } from "../dialect.ts";
import {
  containing,
  firstRow,
  readRows,
  type StepFilter,
  timeOf,
  type TranscriptHead,
  type Transcripts,
  type TranscriptStep,
  visitRows,
} from "../transcript.ts";

const RECENT_BYTES = 512 * 1024;

export function itemIn(row: JsonObject, type: string): JsonObject[] {
  const event = asObject(row.payload);
  const item = asObject(event.item);
  return event.type === "item_completed" && item.type === type ? [item] : [];
}

export function items(transcript: string, type: string, from = 0): JsonObject[] {
  return readRows(transcript, { wants: containing(`"${type}"`), from }).flatMap((row) =>
    itemIn(row, type)
  );
}

/** A hook's event is the same whether the command failed or not. */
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

function visitSteps(
  file: string,
  { isWanted, onBroken }: StepFilter,
  visit: (step: TranscriptStep) => void,
): void {
  visitRows(file, { wants: containing('"CommandExecution"', '"FileChange"'), onBroken }, (row) => {
    const place = { agentId: "", time: timeOf(row) };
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
        id: `${asObject(row.payload).turn_id ?? file} ${id} ${asObject(row.payload).thread_id}`,
        cwd: /^file:\/\/(\/[^%]*)$/.exec(asString(cwd))?.[1],
        run: { command, output: asString(aggregated_output), outcome: outcomeOf(exit_code) },
      });
    }
  });
}

export const codexTranscripts: Transcripts = {
  folders: ["sessions", "archived_sessions"],
  head,
  visitSteps,
};
