/** A hook's process: it reads the event, has the jobs run, prints their reply, and exits 0. */

import process from "node:process";
import defer * as help from "./help.ts";
import defer * as history from "./keep_events.ts";
import type { Dialect } from "../agents/dialect.ts";
import { decodeEvent, dialectOf, encodeReply } from "../agents/dialects.ts";
import type { Reply } from "../agents/event.ts";
import { type EventKind, HOOK_NAMES } from "../project/catalogue.ts";
import { ContextBudget } from "../session/context_budget.ts";
import { fault, type Hook, type Job } from "../session/hook.ts";
import { isFirstTime } from "../session/state.ts";
import { asString, isObject, type JsonObject, parseJson } from "../support/json.ts";
import { readStdin, writeAll } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import { failOpen, logNameOf, type Run, runJobs } from "./run_jobs.ts";

const MAX_INPUT_BYTES = 32 * 1024 * 1024;

function readPayload(): JsonObject {
  const input = readStdin(MAX_INPUT_BYTES);
  if (!input) throw new Error("the input is past the limit of 32 MB");
  if (input.length === 0) throw new Error("the input is empty");
  // Cursor on Windows sends two byte order marks, which `trimStart` counts as white space.
  const payload = parseJson(new TextDecoder().decode(input).trimStart());
  if (!isObject(payload)) throw new Error("the input is not a JSON object");
  return payload;
}

/**
 * Agents send these kinds under the same event name as others, so a hook gets them without having
 * asked.
 */
const UNAVOIDABLE: EventKind[] = ["read", "subagent"];

async function replyTo(
  dialect: Dialect,
  payload: JsonObject,
  hooks: Hook[],
  run: Run,
): Promise<Reply> {
  const event = decodeEvent(dialect, payload);
  if (!event) return {};
  const isOfKind = ({ events }: Job): boolean => events.includes(event.kind);
  if (!hooks.some(({ jobs }) => jobs.some(isOfKind)) && !UNAVOIDABLE.includes(event.kind)) {
    throw new Error(`${logNameOf(hooks)} does not act on ${asString(payload.hook_event_name)}`);
  }
  const concerned = hooks.map((hook) => ({
    ...hook,
    jobs: hook.jobs.filter((job) => isOfKind(job) && job.fits?.(event) !== false),
  })).filter(({ jobs }) => jobs.length > 0);
  return concerned.length > 0
    ? await runJobs(concerned, event, new ContextBudget(dialect.sizeOf), run)
    : {};
}

async function answer(hooks: Hook[], run: Run): Promise<string> {
  const payload = readPayload();
  run.session = asString(payload.session_id) || asString(payload.transcript_path);
  const dialect = dialectOf(payload);
  if (typeof dialect === "string") {
    if (isFirstTime(dialect)) {
      run.events.push({ hook: logNameOf(hooks), happened: { kind: "ignored", client: dialect } });
    }
    return "";
  }
  const reply = await replyTo(dialect, payload, hooks, run).catch((error: unknown) =>
    failOpen(logNameOf(hooks), [error], run)
  );
  return encodeReply(dialect, payload, reply);
}

function isDisabled(): boolean {
  const value = process.env.HARDWON_DISABLE?.trim().toLowerCase() ?? "";
  return !["", "0", "false", "no", "n", "off"].includes(value);
}

/** Runs hooks on standard input. Whatever happens, it exits 0: exit 2 would drop a prompt. */
export async function runHooks(hooks: Hook[], unknownNames: string[] = []): Promise<never> {
  const run: Run = { project: "", session: "", events: [] };
  const noteFault = (error: unknown): void =>
    void run.events.push({ hook: logNameOf(hooks), happened: fault(error) });
  const asked = (...flags: string[]): boolean => flags.some((flag) => process.argv.includes(flag));
  try {
    for (const name of unknownNames) noteFault(`there is no hook "${name}"`);
    if (asked("--version", "-V")) writeAll(1, `${logNameOf(hooks)} ${VERSION}\n`);
    else if (asked("--help", "-h", "help")) {
      writeAll(1, help.hookHelp(hooks));
    } else if (hooks.length === 0) {
      writeAll(2, `hardwon hook: name any of ${HOOK_NAMES.join(", ")}\n`);
    } else if (!isDisabled()) writeAll(1, await answer(hooks, run));
  } catch (error) {
    noteFault(error);
  }
  try {
    if (run.events.length > 0) history.keepEvents(run);
  } catch { /* There is nowhere left to report this. */ }
  return process.exit(0);
}
