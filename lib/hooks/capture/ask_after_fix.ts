/** Follows a context's errors, and asks for the lesson when one is fixed. */

import type { Reply } from "../../agents/event.ts";
import { usableTracker } from "../../beads/presence.ts";
import { awaitAnswer, claimAsk, errorFingerprint, noteError } from "../../memory/past_errors.ts";
import { keepsMemory } from "../../project/project.ts";
import { Flags } from "../../project/state/flags.ts";
import { complaintsIn, isAboutCode } from "../../support/complaints.ts";
import { hasFailed } from "../../support/shell_run.ts";
import type { HookContext } from "../hook.ts";
import { isFirstDelivery, sessionState } from "../session_state.ts";
import { askPrompt, quotableLine } from "./ask_prompt.ts";
import { attemptOf, isFixedBy, type OpenFailure, reasonToAsk, SAME_WITHIN } from "./fixes.ts";

const ASKS_PER_SESSION = 3;
const MAX_OPEN_FAILURES = 12;

function openFailures(open: Flags): [name: string, failure: OpenFailure][] {
  return open.names().sort((a, b) => open.ageOf(a) - open.ageOf(b)).flatMap((name) => {
    const failure = open.read(name);
    return Array.isArray(failure.words) ? [[name, failure as unknown as OpenFailure]] : [];
  });
}

/** With no failure left, the next command takes the quick way out again. */
function close(open: Flags, names: string[]): void {
  for (const name of names) open.remove(name);
  if (open.names().length === 0) open.clear();
}

async function hasLesson(
  { project }: HookContext,
  command: string,
  output: string,
): Promise<boolean> {
  const { recallForFailure } = await import("../../memory/recall.ts");
  const found = await recallForFailure(project, { command, output, outcome: "failed" }, {
    slots: 1,
    wasShown: () => false,
  });
  return found.length > 0;
}

async function noteFailure(ctx: HookContext<"command">, open: Flags): Promise<void> {
  const { event, project } = ctx;
  const { command, output } = event.run;
  const complaints = complaintsIn(output);
  const line = quotableLine(complaints[0]?.line ?? "", project);
  const tried = attemptOf(command);
  const error = line ? errorFingerprint(line) : tried.command;
  const { isRepeat, isFirstInSession } = noteError(project, error, event.sessionId);
  const isKnown = await hasLesson(ctx, command, output);
  if (isRepeat && isFirstInSession) {
    ctx.count(isKnown ? { repeatsWithLesson: 1 } : { repeatsWithoutLesson: 1 });
  }
  if (isKnown) return;
  const failure: OpenFailure = {
    ...tried,
    error,
    line,
    isRepeat,
    isClear: complaints.some(({ kind }) => kind !== "guess"),
    isPreparedSince: false,
    isAboutCode: complaints.some(isAboutCode),
    failures: (Number(open.read(tried.command).failures) || 0) + 1,
    commandsSince: 0,
    isEditedSince: false,
  };
  open.write(tried.command, failure);
  close(open, openFailures(open).slice(MAX_OPEN_FAILURES).map(([name]) => name));
}

async function ask(
  ctx: HookContext<"command">,
  failure: OpenFailure,
  reason: string,
): Promise<string | undefined> {
  const { event, project } = ctx;
  const asked = sessionState("asked", event);
  const prompt = askPrompt(reason, failure.line, usableTracker(project.root));
  // The lesson may have been recorded since the failure.
  if (
    !prompt || asked.has(failure.error) || await hasLesson(ctx, event.run.command, failure.line)
  ) return undefined;
  const isDue = asked.under("count").names().length < ASKS_PER_SESSION &&
    claimAsk(project, failure.error, failure.isRepeat) &&
    asked.claim(failure.error) && asked.under("count").takeTurn(ASKS_PER_SESSION) > 0;
  if (!isDue) return undefined;
  awaitAnswer(project, failure.error);
  ctx.log("asked", `for a lesson: ${reason}`);
  ctx.count({ asked: 1, characters: prompt.length });
  return prompt;
}

async function notePass(ctx: HookContext<"command">, open: Flags): Promise<Reply> {
  const tried = attemptOf(ctx.event.run.command);
  const over: string[] = [];
  let context: string | undefined;
  for (const [name, failure] of openFailures(open)) {
    const isFixed = isFixedBy(failure, tried);
    const reason = isFixed && !context && reasonToAsk(failure, tried);
    if (reason) context = await ask(ctx, failure, reason);
    if (isFixed || failure.commandsSince >= SAME_WITHIN) over.push(name);
    else {
      open.write(name, {
        ...failure,
        commandsSince: failure.commandsSince + 1,
        isPreparedSince: failure.isPreparedSince || tried.words.length > 0,
      });
    }
  }
  close(open, over);
  return { context };
}

export async function askAfterFix(ctx: HookContext<"command">): Promise<Reply> {
  const { event, project, settings } = ctx;
  if (event.run.outcome === "unknown" || !settings.askAfterFix || !keepsMemory(project.root)) {
    return {};
  }
  const open = sessionState("failures", event);
  const isFailure = await hasFailed(event.run);
  if ((!isFailure && !open.exists()) || !isFirstDelivery(event, "fix")) return {};
  if (!isFailure) return await notePass(ctx, open);
  await noteFailure(ctx, open);
  return {};
}

/** A test that an edit turns green is everyday work. */
export function noteEdit({ event }: HookContext): void {
  const open = sessionState("failures", event);
  for (const [name, failure] of openFailures(open)) {
    open.write(name, { ...failure, isEditedSince: true });
  }
}
