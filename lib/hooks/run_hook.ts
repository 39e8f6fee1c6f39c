import { decodeEvent, encodeReply, unservedClient } from "../agents/dialects.ts";
import type { HookEvent, Reply } from "../agents/event.ts";
import type { ActivityKind } from "../memory/activity.ts";
import type { Tally } from "../memory/counts.ts";
import { findProject } from "../project/project.ts";
import { messageOf } from "../support/errors.ts";
import { decodeText } from "../support/files.ts";
import { asString, isObject, type JsonObject, parseJson } from "../support/json.ts";
import { readStdin, writeAll } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import type { Call, Hook } from "./call.ts";
import { isNewClient, marks } from "./marks.ts";

const MAX_INPUT_BYTES = 32 * 1024 * 1024;
/** The user hears of a hook's faults at the third in a session. */
const FAULTS_BEFORE_NOTICE = 3;

/** What a run has to say in the activity log. */
interface Trail {
  project: string;
  session: string;
  entries: { kind: ActivityKind; detail: string }[];
  tallies: Tally[];
}

function readPayload(): JsonObject {
  const input = readStdin(MAX_INPUT_BYTES);
  if (!input) throw new Error("the input is past the limit of 32 MB");
  if (input.length === 0) throw new Error("the input is empty");
  const payload = parseJson(decodeText(input));
  if (!isObject(payload)) throw new Error("the input is not a JSON object");
  return payload;
}

type Handler = (call: Call) => Reply | Promise<Reply>;

async function handle(
  hook: Hook,
  handler: Handler,
  event: HookEvent,
  trail: Trail,
): Promise<Reply> {
  const project = findProject(event.cwd);
  trail.project = project.root;
  const log = (kind: ActivityKind, detail: string): void =>
    void trail.entries.push({ kind, detail });
  const { loadSettings } = await import("../project/settings.ts");
  const { settings, problems } = await loadSettings(project.root);
  for (const problem of problems) log("fault", problem);
  if (settings.disabledHooks.includes(hook.name)) return {};
  return await handler({
    event,
    project,
    settings,
    log,
    count: (tally) => trail.tallies.push(tally),
  });
}

async function noticeOfFaults(hook: Hook, sessionId: string, cause: string): Promise<Reply> {
  const faults = marks("faults", { sessionId, agentId: "" }).under(hook.name);
  if (faults.takeTurn(FAULTS_BEFORE_NOTICE) < FAULTS_BEFORE_NOTICE) return {};
  const { failureNotice } = await import("./notices.ts");
  return { notice: failureNotice(`${hook.name} keeps failing`, cause) };
}

async function replyTo(payload: JsonObject, hook: Hook, trail: Trail): Promise<Reply> {
  const event = decodeEvent(payload);
  if (!event || hook.concerns?.(event) === false) return {};
  const handler = hook.on[event.kind] as Handler | undefined;
  if (!handler) {
    throw new Error(`${hook.name} does not act on ${asString(payload.hook_event_name)}`);
  }
  return await handle(hook, handler, event, trail);
}

async function answer(hook: Hook, trail: Trail): Promise<string> {
  const payload = readPayload();
  trail.session = asString(payload.session_id) || asString(payload.transcript_path);
  const client = unservedClient(payload);
  if (client) {
    const detail = `events from ${client}, which hardwon does not serve`;
    if (isNewClient(client)) trail.entries.push({ kind: "ignored", detail });
    return "";
  }
  const reply = await replyTo(payload, hook, trail).catch((error: unknown) => {
    trail.entries.push({ kind: "fault", detail: messageOf(error) });
    return trail.session ? noticeOfFaults(hook, trail.session, messageOf(error)) : {};
  });
  return encodeReply(payload, reply);
}

async function keepTrail(hook: Hook, { entries, tallies, ...origin }: Trail): Promise<void> {
  for (const entry of entries) {
    (await import("../memory/activity.ts")).logActivity({ hook: hook.name, ...origin, ...entry });
  }
  for (const tally of tallies) {
    (await import("../memory/counts.ts")).addCounts(origin.project, tally);
  }
}

function isDisabled(): boolean {
  return !["", "0", "false"].includes(process.env.HARDWON_DISABLE?.toLowerCase() ?? "");
}

function helpFor({ name, summary }: Hook): string {
  return `${name} ${VERSION}\n\n${summary}\n\nUsage: ${name} [--help] [--version] < EVENT.json\n\n` +
    "A coding agent runs this hook. Register it with `hardwon install`, check it with\n" +
    "`hardwon doctor`, and see what it did with `hardwon log`.\n";
}

/** Runs a hook on standard input. Whatever happens, it exits 0: exit 2 would drop a prompt. */
export async function runHook(hook: Hook): Promise<never> {
  const trail: Trail = { project: "", session: "", entries: [], tallies: [] };
  const asked = (...flags: string[]): boolean => flags.some((flag) => process.argv.includes(flag));
  try {
    if (asked("--help", "-h")) writeAll(1, helpFor(hook));
    else if (asked("--version", "-V")) writeAll(1, `${hook.name} ${VERSION}\n`);
    else if (!isDisabled()) writeAll(1, await answer(hook, trail));
  } catch (error) {
    trail.entries.push({ kind: "fault", detail: messageOf(error) });
  }
  await keepTrail(hook, trail);
  return process.exit(0);
}
