/** The history as `hardwon log` and `doctor` show it. */

import { excerpt, plural } from "../support/text.ts";
import { migrateEarlierFiles } from "./earlier_files.ts";
import type { HistoryEvent } from "./events.ts";
import { History, NO_PROJECT } from "./file.ts";

export interface LogLine {
  /** ISO 8601. */
  time: string;
  kind: string;
  /** The binary that acted. */
  hook: string;
  /** The project's root, or "" where a fault came before it was known. */
  project: string;
  session: string;
  /** Ids, matched words or a cause; never a lesson, a prompt or a command's output. */
  detail: string;
  lessons: string[];
}

/** Undefined for an event that only serves the hooks themselves. */
function described(event: HistoryEvent): [kind: string, detail: string] | undefined {
  switch (event.kind) {
    case "captured": {
      const changes = `${event.isRedacted ? ", redacted" : ""}${event.isCut ? ", cut" : ""}`;
      return [
        "captured",
        `${event.lessons.join(" ")} (${event.type})${
          event.bead ? ` from ${event.bead}` : ""
        }${changes}`,
      ];
    }
    case "shown": {
      const words = event.words?.length ? ` on: ${event.words.join(" ")}` : "";
      return [
        "recalled",
        `${event.moment === "trap" ? "traps" : event.moment}: ${event.lessons.join(" ")}${words}`,
      ];
    }
    case "asked":
      return ["asked", "for a lesson, at a failure"];
    case "requested":
      return [
        "asked",
        `for a lesson, after a remark that ${plural(event.sessions, "other session")} had`,
      ];
    case "offered":
      return ["asked", "for a lesson, after a note in the agent's private memory"];
    case "stopped":
      return [
        "blocked",
        `a call, by rule: ${event.lessons.join(" ")} on: ${event.rules?.join(" ")}`,
      ];
    case "guarded":
      return ["blocked", "a change to an ask or a deny rule"];
    case "keptSubagent":
      return [
        "blocked",
        `a subagent that logged nothing on ${event.bead} (${event.turn} of ${event.turns})`,
      ];
    case "keptTeammate":
      return [
        "blocked",
        `teammate ${event.name}, with ${event.ready} ready (${event.turn} of ${event.turns})`,
      ];
    case "nudged":
      return ["nudged", `after ${plural(event.turns ?? 1, "turn")} without the vault`];
    case "ignored":
      return ["ignored", `events from ${event.client}, which hardwon does not serve`];
    case "fault":
      return ["fault", event.cause];
    case "logged":
      return [event.label, event.detail];
  }
}

/** A project's lines, or those of all, oldest first. */
export function readLog(root?: string): LogLine[] {
  migrateEarlierFiles(root);
  const histories = root === undefined
    ? History.ofAllProjects()
    : [History.of(root), History.of(NO_PROJECT)];
  return histories.flatMap((history) => history.all()).sort((a, b) => a.time - b.time).flatMap(
    (event) => {
      const { time, hook, project = "", session } = event;
      const [kind, detail = ""] = described(event) ?? [];
      const lessons = "lessons" in event ? event.lessons : [];
      return kind && hook
        ? {
          time: new Date(Math.round(time * 1000)).toISOString(),
          kind,
          hook,
          project,
          session: excerpt(session, 64),
          detail: excerpt(detail, 500),
          lessons,
        }
        : [];
    },
  );
}
