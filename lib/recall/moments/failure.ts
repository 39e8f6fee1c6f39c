import type { Reply } from "../../agents/event.ts";
import { haveDifferentFixes } from "../../lesson/rivals.ts";
import { type HookContext, joinReplies } from "../../session/hook.ts";
import { type KnownFailure, knownFailures } from "../known_failures.ts";
import { showLessons } from "./show.ts";

function rivalry({ about: [newer, older] }: KnownFailure): Reply {
  if (
    !newer || !older || !haveDifferentFixes(older, newer)
  ) return {};
  return {
    context:
      `Lessons ${newer.id} and ${older.id} differ on how to fix this error. ${newer.id} is the newer, so try it first, and tell the user which is right.`,
  };
}

export function recallAtFailure(ctx: HookContext<"command">): Reply {
  const replies: Reply[] = [];
  for (const failure of knownFailures(ctx)) {
    const { signature, matches } = failure;
    const lessons = showLessons(ctx, "failure", matches, signature);
    replies.push(lessons, lessons.context ? rivalry(failure) : {});
  }
  return joinReplies(...replies);
}
