import process from "node:process";
import type { Dialect } from "../agents/dialect.ts";
import { decodeEvent, dialectOf, encodeReply } from "../agents/dialects.ts";
import type { HookEvent, Reply } from "../agents/event.ts";
import { type NewEvent, UNLOGGED } from "../history/events.ts";
import { type EventKind, HOOK_NAMES } from "../project/catalogue.ts";
import { findProject } from "../project/project.ts";
import { messageOf } from "../support/errors.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { asString, isObject, type JsonObject, parseJson } from "../support/json.ts";
import { readStdin, writeAll } from "../support/stdio.ts";
import { ends, excerpt, head } from "../support/text.ts";
import { VERSION } from "../support/version.ts";
import { fault, type Hook, type HookContext, joinReplies } from "./hook.ts";
import { Room } from "./room.ts";
import { isFirstTime, sessionState } from "./session_state.ts";

const MAX_INPUT_BYTES = 32 * 1024 * 1024;
/** The user hears of a hook's faults at the third in a session. */
const ERRORS_BEFORE_NOTICE = 3;

function readPayload(): JsonObject {
  const input = readStdin(MAX_INPUT_BYTES);
  if (!input) throw new Error("the input is past the limit of 32 MB");
  if (input.length === 0) throw new Error("the input is empty");
  const payload = parseJson(new TextDecoder().decode(input));
  if (!isObject(payload)) throw new Error("the input is not a JSON object");
  return payload;
}

/** What one process has to add to the history. */
interface Run {
  project: string;
  session: string;
  events: { hook: string; happened: NewEvent }[];
}

/** Notes a fault, and tells the user of one that keeps coming. */
async function failOpen(hook: string, error: unknown, run: Run): Promise<Reply> {
  run.events.push({ hook, happened: fault(error) });
  try {
    const faults = sessionState("faults", { sessionId: run.session, agentId: "" }).under(hook);
    if (!run.session || faults.takeTurn(ERRORS_BEFORE_NOTICE) < ERRORS_BEFORE_NOTICE) return {};
  } catch {
    return {};
  }
  const { failureNotice } = await import("./notices.ts");
  return { notice: failureNotice(`${hook} keeps failing`, messageOf(error)) };
}

type Handler = (ctx: HookContext) => Reply | Promise<Reply>;

/** A rule or a gate gives the same answer to each copy of a hook. */
const ANSWERED_ONCE: EventKind[] = ["prompt", "read", "edit", "command"];

/** A team commits the hooks, and each member has them registered too. The copy that comes first acts. */
async function onceForDelivery(
  hook: Hook,
  event: HookEvent,
  act: () => Reply | Promise<Reply>,
): Promise<Reply> {
  const isNewSession = event.kind === "session" && event.start === "new";
  if (!(isNewSession || ANSWERED_ONCE.includes(event.kind)) || !event.deliveryId) {
    return await act();
  }
  // Calls that run at once can share an id.
  const subject = event.kind === "command"
    ? event.run.command
    : "paths" in event
    ? event.paths
    : "text" in event && event.text.length;
  const claim = fingerprint(
    [hook.name, event.kind, event.agentId, event.deliveryId, ends(String(subject), 1000)].join(),
  );
  const delivered = sessionState("delivered", event);
  if (!delivered.claimIfPossible(claim)) return {};
  const reply = await act();
  if (hook.isRepeatable && !reply.context && delivered.has(claim)) delivered.remove(claim);
  return reply;
}

/** Runs the hooks in turn. One that fails costs the others nothing. */
async function handle(hooks: Hook[], event: HookEvent, room: Room, run: Run): Promise<Reply> {
  const project = findProject(event.cwd);
  run.project = project.root;
  const { loadSettings } = await import("../project/settings.ts");
  const { settings, problems } = await loadSettings(project.root);
  for (const problem of problems) {
    run.events.push({ hook: nameOf(hooks), happened: fault(problem) });
  }
  const replies: Reply[] = [];
  for (const hook of hooks) {
    const { name, on, whileDisabled } = hook;
    const handler = (settings.disabledHooks.includes(name) ? whileDisabled : on)?.[event.kind] as
      | Handler
      | undefined;
    if (!handler) continue;
    const record = (happened: NewEvent): void => void run.events.push({ hook: name, happened });
    try {
      replies.push(
        await onceForDelivery(
          hook,
          event,
          () => handler({ name, event, project, settings, room, record } as HookContext),
        ),
      );
    } catch (error) {
      replies.push(await failOpen(name, error, run));
    }
  }
  return joinReplies(...replies);
}

async function replyTo(
  dialect: Dialect,
  payload: JsonObject,
  hooks: Hook[],
  run: Run,
): Promise<Reply> {
  const event = decodeEvent(dialect, payload);
  if (!event) return {};
  const concerned = hooks.filter((hook) => hook.concerns?.(event) !== false);
  const acting = concerned.filter(({ on }) => event.kind in on);
  if (acting.length === 0 && concerned.length === hooks.length) {
    throw new Error(`${nameOf(hooks)} does not act on ${asString(payload.hook_event_name)}`);
  }
  return acting.length > 0 ? await handle(acting, event, new Room(dialect.sizeOf), run) : {};
}

async function answer(hooks: Hook[], run: Run): Promise<string> {
  const payload = readPayload();
  run.session = asString(payload.session_id) || asString(payload.transcript_path);
  const dialect = dialectOf(payload);
  if (typeof dialect === "string") {
    if (isFirstTime(dialect)) {
      run.events.push({ hook: nameOf(hooks), happened: { kind: "ignored", client: dialect } });
    }
    return "";
  }
  const reply = await replyTo(dialect, payload, hooks, run).catch((error: unknown) =>
    failOpen(nameOf(hooks), error, run)
  );
  return encodeReply(dialect, payload, reply);
}

/** What a fault is logged under where it is no single hook's. */
function nameOf([first, ...others]: Hook[]): string {
  return first && others.length === 0 ? first.name : "hardwon hook";
}

function isDisabled(): boolean {
  const value = process.env.HARDWON_DISABLE?.trim().toLowerCase() ?? "";
  return !["", "0", "false", "no", "n", "off"].includes(value);
}

/** Never throws: there is nowhere left to report that. */
async function keepEvents({ events, project, session }: Run): Promise<void> {
  if (events.length === 0) return;
  try {
    const redact = events.some(({ happened }) => happened.kind === "fault")
      ? (await import("../secrets/redact.ts")).redact
      : String;
    (await import("../history/file.ts")).addToHistory(
      project,
      events.map(({ hook, happened }) => ({
        ...happened.kind === "fault"
          ? { ...happened, cause: excerpt(redact(happened.cause), 500) }
          : happened,
        time: Date.now() / 1000,
        session: head(session, 200),
        ...UNLOGGED.includes(happened.kind) ? {} : { hook, project },
      })),
    );
  } catch { /* See above. */ }
}

/** Runs hooks on standard input. Whatever happens, it exits 0: exit 2 would drop a prompt. */
export async function runHooks(hooks: Hook[], unknownNames: string[] = []): Promise<never> {
  const run: Run = { project: "", session: "", events: [] };
  const noteFault = (error: unknown): void =>
    void run.events.push({ hook: nameOf(hooks), happened: fault(error) });
  const asked = (...flags: string[]): boolean => flags.some((flag) => process.argv.includes(flag));
  try {
    for (const name of unknownNames) noteFault(`there is no hook "${name}"`);
    if (asked("--version", "-V")) writeAll(1, `${nameOf(hooks)} ${VERSION}\n`);
    else if (asked("--help", "-h", "help")) {
      writeAll(1, (await import("./help.ts")).hookHelp(hooks));
    } else if (hooks.length === 0) {
      writeAll(2, `hardwon hook: name any of ${HOOK_NAMES.join(", ")}\n`);
    } else if (!isDisabled()) writeAll(1, await answer(hooks, run));
  } catch (error) {
    noteFault(error);
  }
  await keepEvents(run);
  return process.exit(0);
}
