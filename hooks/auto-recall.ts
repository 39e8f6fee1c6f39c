import defer * as checkpoint from "../lib/checkpoint/deliver.ts";
import defer * as guard from "../lib/own_commands/guard.ts";
import defer * as always from "../lib/recall/moments/always.ts";
import defer * as failure from "../lib/recall/moments/failure.ts";
import defer * as file from "../lib/recall/moments/file.ts";
import defer * as prompt from "../lib/recall/moments/prompt.ts";
import defer * as session from "../lib/recall/moments/session.ts";
import defer * as subagent from "../lib/recall/moments/subagent.ts";
import defer * as remarks from "../lib/remarks/notice_repeat.ts";
import defer * as rules from "../lib/rules/check_call.ts";
import defer * as upkeep from "../lib/write/upkeep.ts";
import {
  ALWAYS,
  CONTEXT_STARTS,
  FAILURE_MOMENT,
  FILE_MOMENT,
  FIRST_CALL_OF_SUBAGENT,
  FIRST_COMMAND_AFTER_TRAPS,
  OPENING,
  PROMPT_MOMENT,
  REMARK,
  RULE_MAY_APPLY,
  RULE_MAY_CHANGE,
  SESSION_STARTS,
  SUBAGENT_STARTS,
} from "../lib/runner/occasions.ts";
import { runHooks } from "../lib/runner/run_hooks.ts";
import { type Hook, job } from "../lib/session/hook.ts";
import { noteWork, resetContext } from "../lib/session/upkeep.ts";

export const hook: Hook = {
  name: "auto-recall",
  summary:
    "Brings the project's lessons back at the start of a session or a subagent, on a prompt,\n" +
    "on a file that is read or changed, and on a command that fails. Stops a call that a rule is about,\n" +
    "and notices what the user has said in earlier sessions too.",
  isRepeatable: true,
  jobs: [
    // A session or a subagent starts.
    job(CONTEXT_STARTS, resetContext),
    job(SESSION_STARTS, (ctx) => upkeep.checkStore(ctx)),
    job(ALWAYS, (ctx) => always.showAlwaysLessons(ctx)),
    job(OPENING, (ctx) => session.openSession(ctx)),
    job(SESSION_STARTS, (ctx) => checkpoint.deliverCheckpoint(ctx)),
    job(SUBAGENT_STARTS, (ctx) => subagent.briefSubagent(ctx)),
    // The user types.
    job(PROMPT_MOMENT, (ctx) => prompt.recallAtPrompt(ctx)),
    job(REMARK, (ctx) => remarks.noticeRepeat(ctx)),
    // The agent calls a tool.
    job(RULE_MAY_APPLY, (ctx) => rules.checkCall(ctx)),
    job(RULE_MAY_CHANGE, (ctx) => guard.guardRules(ctx)),
    job(FIRST_CALL_OF_SUBAGENT, (ctx) => subagent.recallForOwnTask(ctx)),
    job(FIRST_COMMAND_AFTER_TRAPS, noteWork),
    job(FAILURE_MOMENT, (ctx) => failure.recallAtFailure(ctx)),
    job(FILE_MOMENT, (ctx) => file.recallAtFile(ctx)),
  ],
};

if (import.meta.main) runHooks([hook]);
