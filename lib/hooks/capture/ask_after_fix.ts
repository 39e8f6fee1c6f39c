/** Follows a context's failures, and asks for the lesson when one is fixed. */

import type { Reply } from "../../agents/event.ts";
import { usableTracker } from "../../beads/presence.ts";
import {
  advance,
  type Fix,
  isAboutCode,
  type OpenFailure,
  type Step,
} from "../../failure/fix/track.ts";
import { isWorthAsking } from "../../failure/fix/worth.ts";
import { failuresOf } from "../../failure/run.ts";
import { lastElsewhere, pastErrors } from "../../history/errors.ts";
import { describeChange, fixedEntry } from "../../history/failure_events.ts";
import { History, seenElsewhere } from "../../history/file.ts";
import { keepsMemory } from "../../project/project.ts";
import { asObjects } from "../../support/json.ts";
import { conversationOf } from "../conversation.ts";
import type { HookContext } from "../hook.ts";
import { sessionState } from "../session_state.ts";

const ASKS_PER_SESSION = 3;

function takeStep({ event, project }: HookContext, step: Step): Fix[] {
  const state = sessionState("failures", event);
  const before = asObjects(state.read("open").failures) as unknown as OpenFailure[];
  const { open, fixes } = advance(before, step, project.checkout);
  // With no failure left, the next command takes the quick way out again.
  if (open.length > 0) state.write("open", { failures: open });
  else state.clear();
  return fixes;
}

/** The lesson may have been recorded since the failure. */
async function hasLesson({ project }: HookContext, { signature, error }: Fix): Promise<boolean> {
  const { lessonsAbout } = await import("../../recall/for_hooks.ts");
  return (await lessonsAbout(project, signature, error)).length > 0;
}

async function ask(ctx: HookContext<"command">, fix: Fix): Promise<string | undefined> {
  const { event, project } = ctx;
  const { signature } = fix;
  const asked = sessionState("asked", event);
  const [past] = pastErrors(History.of(project.root).about([signature]));
  const isRepeat = lastElsewhere(past, conversationOf(event)) !== undefined;
  const isDue = isWorthAsking(fix, { isRepeat, timesAsked: past?.timesAsked ?? 0 }) &&
    sessionState("met", event).has(signature) && !asked.has(signature) &&
    !asked.under("count").has(String(ASKS_PER_SESSION)) && !await hasLesson(ctx, fix);
  if (!isDue) return undefined;
  const { askPrompt } = await import("./ask_prompt.ts");
  const prompt = askPrompt(fix, fixedEntry(fix, project.checkout), {
    isRepeat,
    isElsewhereToo: seenElsewhere(project.root, [signature]).size > 0,
    tracker: usableTracker(project.root),
    shell: event.run.shell ?? "sh",
  });
  if (!prompt || !asked.claim(signature)) return undefined;
  asked.under("count").takeTurn(ASKS_PER_SESSION);
  ctx.record({
    kind: "asked",
    signature,
    change: describeChange({ ...fix, between: [] }),
    characters: prompt.length,
  });
  return prompt;
}

export async function askAfterFix(ctx: HookContext<"command">): Promise<Reply> {
  const { event, project, settings } = ctx;
  if (event.run.outcome === "unknown" || !keepsMemory(project.root)) return {};
  const failures = await failuresOf(event.run);
  if (failures.length > 0) await (await import("../failures.ts")).knownFailures(ctx);
  else if (!sessionState("failures", event).exists()) return {};

  for (const { signature } of failures) sessionState("met", event).claim(signature);

  const fixes = takeStep(ctx, { kind: "command", run: event.run, failures, cwd: event.cwd });
  let context: string | undefined;
  for (const fix of fixes.toSorted((a, b) => Number(isAboutCode(a)) - Number(isAboutCode(b)))) {
    const { conversation } = conversationOf(event);
    ctx.record({ ...fixedEntry(fix, project.checkout), conversation });
    if (settings.askAfterFix) context ??= await ask(ctx, fix);
  }
  return { context };
}

export function noteEdit(ctx: HookContext): void {
  takeStep(ctx, { kind: "edit" });
}
