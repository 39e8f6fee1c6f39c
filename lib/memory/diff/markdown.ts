import type { Lesson } from "../../lesson/lesson.ts";
import type { Rule } from "../../lesson/rules.ts";
import { redact } from "../../lesson/secrets/redact.ts";
import { oneLine } from "../../support/text.ts";
import { literal } from "../export/markdown.ts";
import type { Changes } from "./changes.ts";

const EFFECTS: Record<Rule["on"], string> = {
  command: "stops the command",
  file: "stops a change to",
  always: "opens every session",
};

async function safe(text: string): Promise<string> {
  return literal(oneLine(await redact(text)));
}

async function described({ type, content, id }: Lesson): Promise<string> {
  return `${await safe(type.toUpperCase())}: ${await safe(content)} (\`${id}\`)`;
}

async function describedRule({ lesson, rule, isNew }: Changes["rules"][number]): Promise<string> {
  const effect = `${EFFECTS[rule.on]} ${await safe(rule.pattern)}`.trim();
  return `**${isNew ? "New rule:" : "No longer"} ${effect}**\n  ${await described(lesson)}`;
}

/** The changes as Markdown for a pull request. Rules come first, since they can stop a teammate's agent. */
export async function changesAsMarkdown(changes: Changes): Promise<string> {
  const sections: [string, (string | Promise<string>)[]][] = [
    ["Rules", changes.rules.map(describedRule)],
    [
      "Settings",
      changes.settings.map(async ({ name, old = "not set", now = "not set" }) =>
        `${await safe(name)}: ${await safe(now)}, was ${await safe(old)}`
      ),
    ],
    ["Added", changes.added.map(described)],
    [
      "Replaced",
      changes.replaced.map(async ({ old, by }) =>
        `${await described(by)}\n  - Was ${await described(old)}`
      ),
    ],
    ["Retired", [
      ...changes.retired.map(described),
      ...changes.purged.map((id) => `\`${id}\`, purged`),
    ]],
    ["Deleted", changes.deleted.map(described)],
  ];
  let text = "";
  for (const [heading, items] of sections.filter(([, items]) => items.length > 0)) {
    text += `\n\n### ${heading} (${items.length})\n\n- ${(await Promise.all(items)).join("\n- ")}`;
  }
  return text ? `## Lessons${text}` : "No lesson has changed.";
}
