import type { Lesson } from "../../lesson/lesson.ts";
import { settlingCommand } from "../../lesson/rivals.ts";
import { shownContent } from "../../lesson/shown.ts";
import { type RuleDifference, trendOf } from "../../rules/compare.ts";
import { canStop, type Rule } from "../../rules/rule.ts";
import { redact } from "../../secrets/redact.ts";
import type { Level } from "../../store/rule_entries.ts";
import { excerpt, oneLine } from "../../support/text.ts";
import { isoDay } from "../../support/time.ts";
import { escapeMarkdown } from "../markdown.ts";
import type { Changes } from "./changes.ts";

const OBJECTS: Record<Rule["on"], string> = {
  command: "the command",
  file: "a change to",
  content: "a change that adds",
  prompt: "a request with the words",
  always: "every session",
};
const VERBS: Record<Level, string> = {
  remind: "stops",
  ask: "asks a person about",
  deny: "denies",
};

/** A pull request's comment takes 65,536 characters. */
const MAX_LENGTH = 60_000;
const MAX_TEXT_LENGTH = 2000;

function safe(text: string): string {
  return escapeMarkdown(oneLine(redact(text)));
}

function described(lesson: Lesson): string {
  const mark = lesson.isUnredacted ? ", not redacted" : "";
  return `${safe(lesson.type.toUpperCase())}: ${
    escapeMarkdown(excerpt(shownContent(lesson), MAX_TEXT_LENGTH))
  } (\`${lesson.id}\`${mark})`;
}

function effectOf(rule: Rule): string {
  const where = (words: string, values?: string[]): string =>
    values ? `${words} ${values.map(safe).join(", ")}` : "";
  return [
    canStop(rule) ? VERBS[rule.level] : rule.on === "always" ? "opens" : "comes with",
    OBJECTS[rule.on],
    safe(rule.pattern),
    rule.existing ? "that the default branch has" : "",
    where("in", rule.in),
    where("on the branch", rule.branch),
    where("unless it is", rule.unless),
  ].filter(Boolean).join(" ");
}

function describedRule(difference: RuleDifference): string {
  const [before, after] = [difference.before, difference.after].map((rule) =>
    rule && effectOf(rule)
  );
  const change = after
    ? `**${trendOf(difference)} rule: ${after}**${before ? `, where before it ${before}` : ""}`
    : `**No longer ${before}**`;
  return `${change}\n  ${described(difference.lesson)}`;
}

function describedAmendment({ old, now }: Changes["amended"][number]): string {
  const day = ({ ts }: Lesson): string => ts ? isoDay(ts) : "none";
  return [
    described(now),
    ...old.bead === now.bead
      ? []
      : [`Bead ${safe(now.bead || "none")}, was ${safe(old.bead || "none")}`],
    ...old.ts === now.ts ? [] : [`Date ${day(now)}, was ${day(old)}`],
  ].join("\n  - ");
}

interface Section {
  heading: string;
  count: number;
  /** The items are functions, so that those which do not fit are never formatted. */
  items: Iterable<string>;
}

function section<T>(heading: string, items: T[], describe: (item: T) => string): Section {
  return { heading, count: items.length, items: items.values().map(describe) };
}

/** The changes as Markdown for a pull request. Rules come first, since they can stop a teammate's agent. */
export function changesAsMarkdown(changes: Changes): string {
  const sections = [
    section("Rules", changes.rules, describedRule),
    section(
      "Settings",
      changes.settings,
      ({ name, old = "not set", now = "not set" }) =>
        `${safe(name)}: ${safe(now)}, was ${safe(old)}`,
    ),
    section(
      "Different fixes for one error",
      changes.rivals,
      ({ older, newer }) =>
        `${described(newer)}\n  - The older says ${
          described(older)
        }\n  - If the newer is right: \`${settlingCommand(older.id, newer.id)}\``,
    ),
    section("Added", changes.added, described),
    section(
      "Replaced",
      changes.replaced,
      ({ old, by }) => `${described(by)}\n  - Was ${described(old)}`,
    ),
    section("Changed", changes.amended, describedAmendment),
    section(
      "Retired",
      [...changes.retired, ...changes.purged],
      (item) =>
        typeof item === "string"
          ? `\`${item}\`, purged`
          : described(item.lesson) + (item.reason ? `\n  - Reason: ${safe(item.reason)}` : ""),
    ),
    section("Deleted", changes.deleted, described),
  ].filter(({ count }) => count > 0);
  let text = "";
  for (const [at, { heading, count, items }] of sections.entries()) {
    const limit = text.length + (MAX_LENGTH - text.length) / (sections.length - at);
    text += `\n\n### ${heading} (${count})\n`;
    let shown = 0;
    for (const item of items) {
      if (text.length + item.length > limit) break;
      text += `\n- ${item}`;
      shown++;
    }
    if (shown < count) text += `\n- and ${count - shown} more`;
  }
  return text ? `## Lessons${text}` : "No lesson has changed.";
}
