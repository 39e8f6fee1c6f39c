import type { Bead } from "../beads/bd.ts";
import { PREFIX_MEANINGS } from "../lesson/prefixes.ts";
import { redact } from "../secrets/redact.ts";
import { untrusted } from "../session/untrusted.ts";
import { excerpt, plural, shellWord } from "../support/text.ts";

const NAMED_BEADS = 5;

export function wrapUpPrompt(bead: string, record: (comment: string) => string): string {
  return [
    `Before you finish, log what ${bead} taught you. Use one or more of:`,
    "",
    ...Object.entries(PREFIX_MEANINGS).map(([prefix, meaning]) =>
      record(`${prefix}: <${meaning}>`)
    ),
    "",
    `If there was nothing new: ${record("SKIP: <reason>")}`,
    "If you cannot run commands, put such a line in your report instead, starting with its prefix.",
    "",
    "Then give your full report again. Your parent sees only your last message.",
  ].join("\n");
}

export function readyWorkPrompt(beads: Bead[], teammate: string, tracker: string): string {
  const named = beads.slice(0, NAMED_BEADS).map(({ id, title }) =>
    `- ${id}: ${excerpt(redact(title), 120)}`
  );
  const assignee = shellWord(excerpt(teammate, 100));
  const take = `${tracker} update <bead-id> --status in_progress --assignee ${assignee}`;
  const partly = beads.length > NAMED_BEADS ? ", starting with" : "";
  return [
    `You could still take ${plural(beads.length, "ready bead")}${partly}:`,
    untrusted(named.join("\n")),
    `If one is within the work that your lead gave you, take it with \`${take}\` and work on it.`,
    "You may decline any other. If you do, or are waiting for your lead, say so and stop. Your lead sees only your last message, " +
    "so repeat there whatever it still needs to hear.",
  ].join("\n");
}
