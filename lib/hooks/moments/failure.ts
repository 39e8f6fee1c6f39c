import type { Reply } from "../../agents/event.ts";
import { type KnownFailure, knownFailures } from "../failures.ts";
import { type HookContext, joinReplies } from "../hook.ts";
import { present } from "./present.ts";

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
    replies.push(lessons, lessons.context ? await rivalry(failure) : {});
  }
  return joinReplies(...replies);
}
