import type { Reply } from "../agents/event.ts";
import { trackerAt } from "../beads/bd.ts";
import { storedComments } from "../beads/stored_comments.ts";
import { parseLessons } from "../lesson/prefixes.ts";
import { projectAfterMove } from "../project/project.ts";
import { loadSettings } from "../project/settings.ts";
import { fault, type HookContext, joinReplies } from "../session/hook.ts";
import { failureNotice } from "../session/notices.ts";
import { messageOf } from "../support/errors.ts";
import { nowInSeconds } from "../support/time.ts";
import { storeCaptured } from "./store_captured.ts";

const RECOVERY = "import beads";

/** The hook's context, switched to the project whose beads got the comment. */
function callIn(folder: string, ctx: HookContext): HookContext {
  const project = folder === ctx.event.cwd ? ctx.project : projectAfterMove(ctx.project, folder);
  if (project.root === ctx.project.root) return ctx;
  return { ...ctx, project, settings: (loadSettings(project.root)).settings };
}

/** Stores the lessons in the comments that bd took from this command. */
export async function captureComments(ctx: HookContext<"command">): Promise<Reply> {
  const { event, settings, record } = ctx;
  try {
    const { comments, errors } = await storedComments(
      event.run,
      trackerAt(event.cwd, settings.bdTimeoutMs),
    );
    const ts = nowInSeconds();
    const replies: Reply[] = [];
    for (const [folder, group] of Map.groupBy(comments, ({ folder }) => folder)) {
      const drafts = group.flatMap(({ bead, text }) =>
        parseLessons(text).map((entry) => ({ ...entry, bead, ts }))
      );
      replies.push(storeCaptured(callIn(folder, ctx), drafts, folder));
    }
    for (const error of errors) record(fault(`could not read a comment back: ${error}`));
    const [error] = errors;
    const warning = error && failureNotice("a lesson may not have been stored", error, RECOVERY);
    return joinReplies(...replies, { notice: warning });
  } catch (error) {
    record(fault(`a lesson was not stored: ${messageOf(error)}`));
    return {
      notice: failureNotice("a lesson is in bd but was not stored", messageOf(error), RECOVERY),
    };
  }
}
