/** The block that brings a project's rules to an agent that has no hooks. */

import { shownText } from "../../lesson/shown.ts";
import { BLOCK_END, BLOCK_START } from "../../project/instruction_block.ts";
import { canStop, type Rule, type RuledLesson } from "../../rules/rule.ts";
import { redact } from "../../secrets/redact.ts";
import type { Level } from "../../store/rule_entries.ts";
import { searchCommand } from "../../store/search_advice.ts";
import { excerpt, oneLine } from "../../support/text.ts";

const MAX_LENGTH = 3000;
/** The characters kept for the code fence and for the line that counts what did not fit. */
const RESERVE = 130;
const LESSON_LENGTH = 600;

const VERBS: Record<Level, string> = {
  deny: "Never",
  ask: "Ask a person before you",
  remind: "Think twice before you",
};
const ACTIONS: Record<Rule["on"], string> = {
  command: "run",
  file: "change",
  content: "write",
  prompt: "On a request about",
  always: "Always",
};

function sentenceFor(rule: Rule): string {
  const list = (words: string, values?: string[]): string =>
    values ? `${words} ${values.map((value) => `"${redact(value)}"`).join(" or ")}` : "";
  return [
    rule.on === "always"
      ? ACTIONS.always
      : list(canStop(rule) ? `${VERBS[rule.level]} ${ACTIONS[rule.on]}` : ACTIONS.prompt, [
        rule.pattern,
      ]),
    rule.existing ? "once the default branch has the file" : "",
    list("in", rule.in),
    list("on the branch", rule.branch),
    list(rule.on === "command" ? "except with" : "except", rule.unless),
  ].filter(Boolean).join(" ");
}

/** The order in the block: firm rules, then `--always` lessons, then reminders. */
function rankOf({ rules }: RuledLesson): number {
  return Math.min(
    ...rules.map(({ level, on }) =>
      level === "deny" ? 0 : level === "ask" ? 1 : on === "always" ? 2 : 3
    ),
  );
}

/** `folder` is the store's, from the project's root. */
export function blockText(
  ruled: RuledLesson[],
  folder: string,
  isFilePerLesson: boolean,
): { text: string; leftOut: number } {
  const opening = [
    BLOCK_START,
    "",
    "## What this project has learned",
    "",
    "`hardwon export --agents-md` writes this block from the project's lessons. Change those, not the block.",
    "",
    "When a command fails, look for a lesson that quotes a few words of its error:",
    "",
    "```sh",
    searchCommand("-rihF 'words of the error'", folder, isFilePerLesson),
    "```",
    "",
  ];
  let remaining = MAX_LENGTH - RESERVE - [...opening, BLOCK_END].join("\r\n").length;
  const lines = ruled.toSorted((a, b) =>
    rankOf(a) - rankOf(b) || (a.lesson.id < b.lesson.id ? -1 : 1)
  )
    .map(({ lesson, rules }) =>
      oneLine(
        `- ${rules.map(sentenceFor).sort().join("; ")}: ${
          excerpt(shownText(lesson), LESSON_LENGTH)
        }`,
      )
    ).filter((line) => line.length + 2 <= remaining && (remaining -= line.length + 2) >= 0);
  const leftOut = ruled.length - lines.length;
  // No agent imports a file from within a fence, and no lesson can close one that is longer than its own.
  const fence = "`".repeat(
    Math.max(2, ...lines.join().match(/`+/g)?.map(({ length }) => length) ?? []) + 1,
  );
  const text = [
    ...opening,
    ...lines.length > 0 ? ["Follow these:", "", `${fence}text`, ...lines, fence, ""] : [],
    ...leftOut > 0
      ? [`${leftOut} more did not fit. Search the same files for \`"rules"\` to read them.`, ""]
      : [],
    BLOCK_END,
  ].join("\n");
  return { text, leftOut };
}
