import type { Bead } from "../beads/bd.ts";
import { PREFIX_MEANINGS } from "../lesson/prefixes.ts";
import { redact } from "../secrets/redact.ts";
import { untrusted } from "../session/untrusted.ts";
import { excerpt, plural, shellWord } from "../support/text.ts";

const NAMED_BEADS = 5;

export function wrapUpPrompt(
  bead: string,
  record: (comment: string) => string,
  isReportDelivered: boolean,
): string {
  return [
    `Before you finish, log what ${bead} taught you. Use one or more of:`,
    "",
    ...Object.entries(PREFIX_MEANINGS).map(([prefix, meaning]) =>
      record(`${prefix}: <${meaning}>`)
    ),
    "",
    `If there was nothing new: ${record("SKIP: <reason>")}`,
    "If you cannot run commands, put such a line in your last message instead, starting with its prefix.",
    "",
    isReportDelivered
      ? "Then stop. Your parent already has your report."
      : "Then give your full report again. Your parent sees only your last message.",
  ].join("\n");
}

/**
 * bd lets only the assignee close a bead. A claim assigns it to the actor that all teammates share,
 * but bd refuses to claim a bead that has an assignee.
 */
function howToTake(beads: Bead[], teammate: string, tracker: string): string[] {
  const claim = `Take it with \`${tracker} update <bead-id> --claim\`.`;
  if (beads.every(({ assignee }) => assignee === "")) return [claim];
  const start = `${tracker} update <bead-id> --status in_progress`;
  const close = `${tracker} close <bead-id> --actor ${shellWord(excerpt(teammate, 100))}`;
  return [
    claim,
    `If it is already assigned to you, use \`${start}\` instead, and close it with \`${close}\`.`,
  ];
}

export function readyWorkPrompt(beads: Bead[], teammate: string, tracker: string): string {
  const named = beads.slice(0, NAMED_BEADS).map(({ id, title }) =>
    `- ${id}: ${excerpt(redact(title), 120)}`
  );
  const partly = beads.length > NAMED_BEADS ? ", starting with" : "";
  return [
    `You could still take ${plural(beads.length, "ready bead")}${partly}:`,
    untrusted(named.join("\n")),
    "If one is within the work that your lead gave you, work on it.",
    ...howToTake(beads, teammate, tracker),
    "You may decline any other. If you do, or are waiting for your lead, say so and stop. Your lead sees only your last message, " +
    "so repeat there whatever it still needs to hear.",
  ].join("\n");
}
