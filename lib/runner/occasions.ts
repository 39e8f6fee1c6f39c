/** When each job of a hook is due. Nearly every event ends at these tests, so they load no job's code. */

import { mayHaveFailed } from "../failure/quick.ts";
import { keepsMemory, recallsIn } from "../project/project.ts";
import { mayTouchFiles, mayTouchGivenPath } from "../recall/given_paths.ts";
import { mayMeetRule } from "../rules/likely.ts";
import type { Occasion } from "../session/hook.ts";
import { sessionState } from "../session/state.ts";

export const CONTEXT_STARTS: Occasion<"session" | "compaction"> = {
  events: ["session", "compaction"],
};

export const SESSION_STARTS: Occasion<"session"> = { events: ["session"] };

export const ALWAYS: Occasion<"session" | "subagent"> = {
  events: ["session", "subagent"],
  servesPersonalRules: true,
};

export const OPENING: Occasion<"session"> = { events: ["session"], moment: "session" };

export const SUBAGENT_STARTS: Occasion<"subagent"> = { events: ["subagent"], moment: "subagent" };

export const SUBAGENT_STOPS: Occasion<"subagentStop"> = { events: ["subagentStop"] };

export const TEAMMATE_IDLES: Occasion<"teammateIdle"> = { events: ["teammateIdle"] };

export const USER_TYPES: Occasion<"prompt"> = {
  events: ["prompt"],
  fits: ({ isTyped }) => isTyped,
};

export const PROMPT_MOMENT: Occasion<"prompt"> = {
  ...USER_TYPES,
  isDue: ({ project }) => recallsIn(project),
  servesPersonalRules: true,
};

export const REMARK: Occasion<"prompt"> = {
  ...USER_TYPES,
  isDue: ({ project, settings }) => settings.noticeRepeats && keepsMemory(project.root),
};

export const RULE_MAY_APPLY: Occasion<"beforeCall"> = {
  events: ["beforeCall"],
  fits: ({ command, changes }) => command !== undefined || changes.length > 0,
  isDue: mayMeetRule,
  servesPersonalRules: true,
};

export const RULE_MAY_CHANGE: Occasion<"beforeCall"> = {
  events: ["beforeCall"],
  fits: ({ command = "" }) => command.includes("hardwon"),
  isDue: ({ settings }) => settings.personalRules.stopCalls,
  servesPersonalRules: true,
};

/** Subagents that start together cannot be told apart until they call a tool. */
export const FIRST_CALL_OF_SUBAGENT: Occasion<"beforeCall" | "read" | "edit" | "command"> = {
  events: ["beforeCall", "read", "edit", "command"],
  fits: (event) => event.agentId !== "" && sessionState("unbriefed", event).exists(),
};

export const FIRST_COMMAND_AFTER_TRAPS: Occasion<"command"> = {
  events: ["command"],
  fits: (event) => sessionState("warned", event).exists(),
};

export const COMMAND_FAILED: Occasion<"command"> = {
  events: ["command"],
  fits: ({ run }) => mayHaveFailed(run),
};

export const FAILURE_MOMENT: Occasion<"command"> = { ...COMMAND_FAILED, moment: "failure" };

export const FILE_MOMENT: Occasion<"read" | "edit" | "command"> = {
  events: ["read", "edit", "command"],
  fits: (event) =>
    event.kind !== "command" || event.changedFiles.length > 0 || mayTouchFiles(event.run.command),
  isDue: ({ event, project }) =>
    event.kind !== "command" || event.changedFiles.length > 0 ||
    mayTouchGivenPath(project, event.run.command, event.cwd),
  moment: "file",
};

const WRITING_COMMAND =
  /hardwon(?:\.exe)?['"]? +(?:add|edit|checkpoint|rules|forget|restore|import|scan)\b/;

export const HARDWON_RAN: Occasion<"command"> = {
  events: ["command"],
  fits: ({ run }) => WRITING_COMMAND.test(run.command),
};

export const COMMENT_ADDED: Occasion<"command"> = {
  events: ["command"],
  fits: ({ run }) => run.command.includes("comment"),
};

export const NOTE_SAVED: Occasion<"edit"> = {
  events: ["edit"],
  fits: ({ noteText }) => noteText !== undefined,
};
