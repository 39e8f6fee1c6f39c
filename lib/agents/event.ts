/** What the hooks act on. Each agent's module maps its own payloads to these. */

import type { ShellRun } from "../command/shell_run.ts";
import type { EventKind } from "../project/catalogue.ts";
import type { Shell } from "../support/system.ts";

export interface Origin {
  sessionId: string;
  /** The subagent or in-process teammate, or "" for the main conversation. */
  agentId: string;
  cwd: string;
  /** The folder that the session is in, where the payload says so and not the environment. */
  workspace?: string;
  /** The same for each delivery of one prompt or tool call. "" where the agent gives none. */
  deliveryId: string;
  /** A subagent's task, where its start does not give it. Undefined until that is on disk. */
  ownTask?(): string | undefined;
  /** What the session shares with its forks, where its transcript says. */
  conversation?(): string | undefined;
}

/** Where a session's tool calls can be read. */
export interface ToolCallLog {
  files(): string[];
  /** Every row that holds a call contains this text. */
  marker: string;
  /** The tools that a row calls. An MCP tool is named `mcp__SERVER__TOOL`. */
  callsIn(row: Record<string, unknown>): string[];
}

/** A call that started a subagent. */
export interface Task {
  id: string;
  text: string;
  /** The text is just the few words that the task is called by. */
  isOnlyNamed?: boolean;
}

/** A context's finished shell calls, of those commands alone that are wanted. */
export type RunReader = (isWanted: (command: string) => boolean) => ShellRun[];

/** What a call would do to one file. */
export interface FileChange {
  path: string;
  /** All of its new text, or else the parts that change. */
  content?: string;
  replacements?: { from: string; to: string; isEverywhere?: boolean }[];
}

export interface EventBodies {
  session: {
    /** Compaction or a clear has emptied the context. */
    isFreshContext: boolean;
    /** Whether the conversation starts here, or goes on after a resume or a compaction. */
    start: "new" | "resumed" | "compacted";
    /** Started for a teammate, to whom the lead's checkpoint does not belong. */
    isTeammate: boolean;
    /** A job that no person attends. */
    isHeadless(): boolean;
  };
  /** For an agent that starts no new session after it. No reply reaches the model. */
  compaction: Record<never, never>;
  prompt: {
    text: string;
    isTyped: boolean;
    /** A script or a timer sent it, and no person. */
    isAutomated(): boolean;
    /** The client does not always pass the reply on. */
    mayDropReply?: boolean;
    /** Absent where the nudge cannot work. */
    toolCalls?: ToolCallLog;
  };
  command: {
    run: ShellRun;
    /** The files that it edited, where the agent says. */
    changedFiles: string[];
  };
  read: { paths: string[] };
  edit: {
    paths: string[];
    /** Set where the file may be a note in the agent's private memory: what was written, or "" after an edit. */
    noteText?: string;
  };
  /** A tool call that can still be refused. Only a command or an edit says what it would do. */
  beforeCall: {
    command?: string;
    shell?: Shell;
    changes: FileChange[];
    /** Whether the model sent it after the reply that held another delivery. Undefined where that is not known. */
    isInLaterReplyThan?(deliveryId: string): boolean | undefined;
  };
  subagent: {
    /** The calls that may have started this subagent. If there is just one, that is its task. */
    candidateTasks(): Task[];
  };
  subagentStop: {
    task(): string;
    report(): string;
    /** Whether the parent already has the report, and will take no other. */
    isReportDelivered?(): boolean;
    runs: RunReader;
  };
  teammateIdle: { name: string; assignments(): string[]; runs: RunReader };
}

export type EventBody = { [Kind in EventKind]: { kind: Kind } & EventBodies[Kind] }[EventKind];

export type HookEvent<Kind extends EventKind = EventKind> =
  & Origin
  & { client: string }
  & Extract<EventBody, { kind: Kind }>;

export interface Reply {
  /** For the model. */
  context?: string;
  /** For the model too, above the context of all other jobs. */
  preface?: string;
  /** Stops a call, or keeps an agent from leaving, for this reason. */
  block?: string;
  /** Puts a call to the user, for this reason. Where an agent cannot, `block` holds. */
  ask?: string;
  /** One line for the user. */
  notice?: string;
  /** A line that the user must see, whatever the settings and the agent. */
  alert?: string;
}

/** Of one hook's context, Claude Code passes on 10,000 UTF-16 units, and Codex as many bytes. */
export const MAX_CONTEXT = 9800;
