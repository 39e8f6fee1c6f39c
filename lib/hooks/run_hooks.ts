import process from "node:process";
import type { Dialect } from "../agents/dialect.ts";
import { decodeEvent, dialectOf, encodeReply } from "../agents/dialects.ts";
import type { HookEvent, Reply } from "../agents/event.ts";
import type { Happened } from "../history/entries.ts";
import type { ActivityKind } from "../memory/activity.ts";
import { HOOK_NAMES } from "../project/catalogue.ts";
import { findProject } from "../project/project.ts";
import { messageOf } from "../support/errors.ts";
import { asString, isObject, type JsonObject, parseJson } from "../support/json.ts";
import { readStdin, writeAll } from "../support/stdio.ts";
import { VERSION } from "../support/version.ts";
import { type Hook, type HookContext, joinReplies } from "./hook.ts";
import { Room } from "./room.ts";
import { isNews, sessionState } from "./session_state.ts";

const MAX_INPUT_BYTES = 32 * 1024 * 1024;
/** The user hears of a hook's faults at the third in a session. */
const ERRORS_BEFORE_NOTICE = 3;

/** What a run has to say in the activity log. */
interface RunLog {
  project: string;
  session: string;
  entries: { hook: string; kind: ActivityKind; detail: string }[];
  history: Happened[];
}

function readPayload(): JsonObject {
  const input = readStdin(MAX_INPUT_BYTES);
  if (!input) throw new Error("the input is past the limit of 32 MB");
  if (input.length === 0) throw new Error("the input is empty");
  const payload = parseJson(new TextDecoder().decode(input));
  if (!isObject(payload)) throw new Error("the input is not a JSON object");
  return payload;
}

/** Logs a fault, and tells the user of one that keeps coming. */
async function failOpen(hook: string, error: unknown, runLog: RunLog): Promise<Reply> {
  runLog.entries.push({ hook, kind: "fault", detail: messageOf(error) });
  try {
    const faults = sessionState("faults", { sessionId: runLog.session, agentId: "" }).under(hook);
    if (!runLog.session || faults.takeTurn(ERRORS_BEFORE_NOTICE) < ERRORS_BEFORE_NOTICE) return {};
  } catch {
    return {};
  }
  const { failureNotice } = await import("./notices.ts");
  return { notice: failureNotice(`${hook} keeps failing`, messageOf(error)) };
}

type Handler = (ctx: HookContext) => Reply | Promise<Reply>;

/** Runs the hooks in turn. One that fails costs the others nothing. */
async function handle(hooks: Hook[], event: HookEvent, room: Room, runLog: RunLog): Promise<Reply> {
  const project = findProject(event.cwd);
  runLog.project = project.root;
  const { loadSettings } = await import("../project/settings.ts");
  const { settings, problems } = await loadSettings(project.root);
  for (const detail of problems) {
    runLog.entries.push({ hook: nameOf(hooks), kind: "fault", detail });
  }
  const replies: Reply[] = [];
  for (const { name, on, whileDisabled } of hooks) {
    const handler = (settings.disabledHooks.includes(name) ? whileDisabled : on)?.[event.kind];
    if (!handler) continue;
    const ctx = {
      event,
      project,
      settings,
      room,
      log: (kind, detail) => runLog.entries.push({ hook: name, kind, detail }),
      record: (happened) => void runLog.history.push(happened),
    } as HookContext;
    try {
      replies.push(await (handler as Handler)(ctx));
    } catch (error) {
      replies.push(await failOpen(name, error, runLog));
    }
  }
  return joinReplies(...replies);
}

async function replyTo(
  dialect: Dialect,
  payload: JsonObject,
  hooks: Hook[],
  runLog: RunLog,
): Promise<Reply> {
  const event = decodeEvent(dialect, payload);
  if (!event) return {};
  const concerned = hooks.filter((hook) => hook.concerns?.(event) !== false);
  const acting = concerned.filter(({ on }) => event.kind in on);
  if (acting.length > 0) return await handle(acting, event, new Room(dialect.sizeOf), runLog);
  if (concerned.length < hooks.length) return {};
  throw new Error(`${nameOf(hooks)} does not act on ${asString(payload.hook_event_name)}`);
}

async function answer(hooks: Hook[], runLog: RunLog): Promise<string> {
  const payload = readPayload();
  runLog.session = asString(payload.session_id) || asString(payload.transcript_path);
  const dialect = dialectOf(payload);
  if (typeof dialect === "string") {
    const detail = `events from ${dialect}, which hardwon does not serve`;
    if (isNews(dialect)) runLog.entries.push({ hook: nameOf(hooks), kind: "ignored", detail });
    return "";
  }
  const reply = await replyTo(dialect, payload, hooks, runLog)
    .catch((error: unknown) => failOpen(nameOf(hooks), error, runLog));
  return encodeReply(dialect, payload, reply);
}

/** What a fault is logged under where it is no single hook's. */
function nameOf([first, ...others]: Hook[]): string {
  return first && others.length === 0 ? first.name : "hardwon hook";
}

async function keepRunLog({ entries, history, project, session }: RunLog): Promise<void> {
  try {
    if (history.length > 0) {
      const dated = history.map((happened) => ({ ...happened, time: Date.now() / 1000, session }));
      (await import("../history/file.ts")).addToHistory(project, dated);
    }
  } catch (error) {
    entries.push({ hook: "hardwon hook", kind: "fault", detail: messageOf(error) });
  }
  for (const entry of entries) {
    (await import("../memory/activity.ts")).logActivity({ project, session, ...entry });
  }
}

function isDisabled(): boolean {
  const value = process.env.HARDWON_DISABLE?.trim().toLowerCase() ?? "";
  return !["", "0", "false", "no", "n", "off"].includes(value);
}

/** Runs hooks on standard input. Whatever happens, it exits 0: exit 2 would drop a prompt. */
export async function runHooks(hooks: Hook[], unknownNames: string[] = []): Promise<never> {
  const runLog: RunLog = { project: "", session: "", entries: [], history: [] };
  const fault = (detail: string): void =>
    void runLog.entries.push({ hook: nameOf(hooks), kind: "fault", detail });
  const asked = (...flags: string[]): boolean => flags.some((flag) => process.argv.includes(flag));
  try {
    for (const name of unknownNames) fault(`there is no hook "${name}"`);
    if (asked("--version", "-V")) writeAll(1, `${nameOf(hooks)} ${VERSION}\n`);
    else if (asked("--help", "-h", "help")) {
      writeAll(1, (await import("./help.ts")).hookHelp(hooks));
    } else if (hooks.length === 0) {
      writeAll(2, `hardwon hook: name any of ${HOOK_NAMES.join(", ")}\n`);
    } else if (!isDisabled()) writeAll(1, await answer(hooks, runLog));
  } catch (error) {
    fault(messageOf(error));
  }
  await keepRunLog(runLog);
  return process.exit(0);
}
