import defer * as comments from "../lib/capture/capture_comments.ts";
import defer * as notes from "../lib/capture/offer_sharing.ts";
import defer * as requests from "../lib/capture/request_lesson.ts";
import defer * as ownCommands from "../lib/own_commands/follow_up.ts";
import { COMMAND_FAILED, COMMENT_ADDED, HARDWON_RAN, NOTE_SAVED } from "../lib/runner/occasions.ts";
import { runHooks } from "../lib/runner/run_hooks.ts";
import { type Hook, job } from "../lib/session/hook.ts";

export const hook: Hook = {
  name: "memory-capture",
  summary:
    'Stores the lessons in `bd comments add ID "LEARNED: text"`, and asks for one when an\n' +
    "error may come again or a private note is saved.",
  jobs: [
    job(HARDWON_RAN, (ctx) => ownCommands.followUp(ctx)),
    job(COMMENT_ADDED, (ctx) => comments.captureComments(ctx)),
    job(COMMAND_FAILED, (ctx) => requests.requestLesson(ctx)),
    job(NOTE_SAVED, (ctx) => notes.offerSharing(ctx)),
  ],
};

if (import.meta.main) runHooks([hook]);
