/** What is known of a run's failures. Both recall and the ask need it, and it is looked up once. */

import type { ShellRun } from "../command/shell_run.ts";
import { quotable } from "../failure/quote.ts";
import { type Failure, readFailures } from "../failure/read.ts";
import { signatureOfTest } from "../failure/signature.ts";
import { lastElsewhere, type PastError, pastErrors } from "../history/errors.ts";
import { failedEntry } from "../history/failure_events.ts";
import { History } from "../history/file.ts";
import { currentBranch } from "../project/git.ts";
import { conversationOf } from "../session/conversation.ts";
import type { HookContext } from "../session/hook.ts";
import { isFirstDelivery } from "../session/state.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { excerpt } from "../support/text.ts";
import { type Explained, recallForFailure } from "./for_hooks.ts";
import { quotaAt } from "./moments/show.ts";

export interface KnownFailure extends Failure, Explained {
  past?: PastError;
  /** Another conversation has had it too. */
  isRepeat: boolean;
}

function record(ctx: HookContext<"command">, known: KnownFailure): void {
  const { event, project } = ctx;
  const { signature, about } = known;
  const lessons = about.map(({ id }) => id);
  ctx.record({
    ...failedEntry(known, event.run.typed ?? event.run.command, project.checkout),
    conversation: conversationOf(event).conversation,
    branch: excerpt(currentBranch(project.checkout), 80),

    hasLesson: about.length > 0 || undefined,
  });
  if (lessons.length > 0) ctx.record({ kind: "linked", signature, lessons, isQuoted: true });
}

function pastOf(
  history: History,
  { signature, cause }: Failure,
  checkout: string,
): PastError | undefined {
  const error = quotable(cause.text, checkout);
  const entries = history.about([signature, signatureOfTest(cause) ?? signature]).map((entry) =>
    entry.kind === "failed" && entry.error === error ? { ...entry, signature } : entry
  );
  return pastErrors(entries).find((past) => past.signature === signature);
}

function lookUp(ctx: HookContext<"command">): KnownFailure[] {
  const failures = readFailures(ctx.event.run);
  if (failures.length === 0) return [];
  const history = History.of(ctx.project.root);
  // Both hooks may run as separate processes, and only the first may record the failure.
  const isFirst = isFirstDelivery(
    ctx.event,
    `failed-${fingerprint(ctx.event.run.command.slice(0, 1000))}`,
  );
  const all: KnownFailure[] = [];
  for (const failure of failures) {
    const past = pastOf(history, failure, ctx.project.checkout);
    const known = {
      ...failure,
      past,
      isRepeat: lastElsewhere(past, conversationOf(ctx.event)) !== undefined,
      ...recallForFailure(ctx.project, failure, quotaAt("failure", ctx)),
    };
    if (isFirst) record(ctx, known);
    all.push(known);
  }
  return all;
}

const lookedUp = new Map<ShellRun, KnownFailure[]>();

/** The first hook to ask also writes them into the history. */
export function knownFailures(ctx: HookContext<"command">): KnownFailure[] {
  const known = lookedUp.get(ctx.event.run) ?? lookUp(ctx);
  lookedUp.set(ctx.event.run, known);
  return known;
}
