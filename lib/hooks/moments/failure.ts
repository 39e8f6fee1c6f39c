import type { Reply } from "../../agents/event.ts";
import { quotable } from "../../failure/quote.ts";
import { lastElsewhere, wasFixedSince } from "../../history/errors.ts";
import { age, nowInSeconds } from "../../support/time.ts";
import { conversationOf } from "../conversation.ts";
import { type KnownFailure, knownFailures } from "../failures.ts";
import { type HookContext, joinReplies } from "../hook.ts";
import { disarm } from "../render.ts";
import { sessionState } from "../session_state.ts";
import { present } from "./present.ts";

/** Saves the agent from stashing its work to learn whether the error is its own. */
function oldFailure(
  ctx: HookContext<"command">,
  { signature, cause, about, past }: KnownFailure,
): Reply {
  const earlier = lastElsewhere(past, conversationOf(ctx.event));
  // A test's name says nothing of why it failed then.
  const isSure = cause.kind === "test"
    ? cause.hasOwnCause || earlier?.error === quotable(cause.text, ctx.project.checkout)
    : cause.kind === "error" || cause.kind === "code";
  if (!earlier || !isSure || about.length > 0 || wasFixedSince(past, earlier.time)) return {};
  if (!sessionState("told", ctx.event).claimIfPossible(signature)) return {};
  const branch = earlier.branch ? ` on the branch ${JSON.stringify(disarm(earlier.branch))}` : "";
  const context = `An earlier session had this same error ${
    age(earlier.time, nowInSeconds())
  }${branch}, and no fix was seen.`;
  ctx.record({ kind: "told", signature, characters: context.length });
  return { context };
}

async function rivalry({ about: [newer, older] }: KnownFailure): Promise<Reply> {
  if (
    !newer || !older || !(await import("../../lesson/rivals.ts")).haveDifferentFixes(older, newer)
  ) return {};
  return {
    context:
      `Lessons ${newer.id} and ${older.id} differ on how to fix this error. ${newer.id} is the newer, so try it first, and tell the user which is right.`,
  };
}

export async function recall(ctx: HookContext<"command">): Promise<Reply> {
  const replies: Reply[] = [];
  for (const failure of await knownFailures(ctx)) {
    const { signature, matches } = failure;
    const lessons = await present(ctx, "failure", matches, signature);
    replies.push(lessons, lessons.context ? await rivalry(failure) : {}, oldFailure(ctx, failure));
  }
  return joinReplies(...replies);
}
