/** The skill that teaches an agent to write lessons and rules. */

import { homedir } from "node:os";
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { readText } from "../../support/files.ts";
import { dirname, join } from "../../support/paths.ts";
import type { FileEdit } from "./file_edits.ts";
import { registeredWith } from "./registered.ts";
import { pluginHookFiles, type SettingsFile } from "./settings_files.ts";

export const SKILL_FILE = "skills/record-lessons-and-rules/SKILL.md";
const SIGNATURE = "<!-- Written by hardwon install, which replaces it. -->";

// A colon and a space in the description would make Copilot drop the skill.
export const SKILL = `---
name: record-lessons-and-rules
description: Record what this project has taught you with hardwon, so that no later session repeats the mistake. Use it to write a lesson or a rule, to write up a hardwon scan, or to shorten a CLAUDE.md or AGENTS.md.
---

${SIGNATURE}

# Record lessons and rules

hardwon keeps lessons in \`.lavra/memory/\`, which the team shares through git. It shows one to an agent
when its error, file or topic comes up, and a lesson with a rule stops a call before it runs.

## A good lesson

Record what cost you time and would cost a teammate's too. Leave out what the code says, and bugs that
are fixed for good. Search first, and replace a lesson that is wrong with \`--replaces ID\`.

Put the error's own words first, then the remedy, then the cause. Keep it to one or two sentences.

\`\`\`sh
hardwon recall --ids "cannot find module core"
hardwon add <<'LESSON'
LEARNED: Cannot find module '@shop/core' => run make build first; the tests import its dist/
LESSON
\`\`\`

What is true of this machine and not of the project, such as a shell's quirk, is personal:

\`\`\`sh
hardwon add --personal "no matches found => quote brackets and globs, since the shell is zsh"
\`\`\`

## A standing instruction

When the user tells you how work is always done here, record it in your own words, with its trigger.
Never record leave to skip a check or take a risk.

| It matters | Trigger |
| --- | --- |
| For a kind of request | \`--on-prompt WORDS\`: words that such a request has, and not those of the instruction |
| For a command | \`--on-command PATTERN\` |
| For some files | \`--on-file GLOB\` |
| For all work | \`--always\`, which has little room |

\`\`\`sh
hardwon add "On a release, update both READMEs" --on-prompt release
hardwon add "Open pull requests as drafts" --on-command "gh pr create" --unless=--draft
\`\`\`

## Writing up a scan

\`\`\`sh
hardwon scan
\`\`\`

It lists the errors that several past sessions had, with what was typed next. For each, work
out the cause in the project, and whether it can still happen. Record those that a later session could
avoid. It also lists what the user keeps saying: record the standing instructions, each with its trigger.
One that an instruction file has, and that still had to be repeated, needs a trigger most. Tell the user what you recorded and what you left.

## Shortening CLAUDE.md or AGENTS.md

Sort its lines, show the user your plan, and change nothing until they approve it.

- A "never" about a command, a file or a piece of text becomes a rule. Give its reason and what to do
  instead. Propose \`--level deny\` or \`ask\` only where a breach does real harm; a person must approve those.
- A fact that matters only for one error, file or topic becomes a lesson.
- "This check must have passed" is no rule. Propose a git hook for it.
- What takes judgement, or bears on all work, stays in the file.

\`\`\`sh
hardwon add "We install with uv, so that the lock file holds" --on-command "pip install"
hardwon add "The tests need the project's environment" --on-command pytest --unless "uv run"
hardwon add "Generated from the schema; edit schema.graphql" --on-file "src/gen/**"
hardwon add "Use the logger, which redacts" --on-content "console.log(" --in "src/**"
hardwon add "Never edit an applied migration" --on-file "db/migrations/**" --existing
hardwon rules --try "pip install httpx"
\`\`\`

Try each rule on a call that it should stop, and on one that it should not. Then remove the lines that
moved, and keep the rules in reach of agents that have no hooks:

\`\`\`sh
hardwon export --agents-md
\`\`\`
`;

/** A committed skill lies beside the committed hooks. */
function skillPath(agent: Agent, { path, scope }: SettingsFile): string {
  const own = scope === "project" ? dirname(path) : agent.configFolder();
  return join(agent.hasOwnSkills ? own : join(homedir(), ".agents"), SKILL_FILE);
}

/** Whether the hooks of another agent or scope, which stay, come with the same file. */
function isShared(agent: Agent, file: SettingsFile, root: string, leaving: string[]): boolean {
  return AGENTS.flatMap((other) => registeredWith(other, root))
    .some((other) =>
      !leaving.includes(other.path) && skillPath(other.agent, other) === skillPath(agent, file)
    );
}

/**
 * The file changes that place the skill, or that remove it when the settings files in `leaving` go.
 */
export function skillChanges(
  agent: Agent,
  file: SettingsFile,
  root: string,
  leaving?: string[],
): FileEdit[] {
  const path = skillPath(agent, file);
  const from = readText(path);
  const isUsersOwn = from !== undefined && !from.includes(SIGNATURE);
  if (isUsersOwn || (leaving && isShared(agent, file, root, leaving))) return [];
  // The plugin has its own copy of the skill.
  const hasPlugin = file.scope !== "project" && pluginHookFiles(agent, root, "hardwon").length > 0;
  const to = leaving || hasPlugin ? undefined : SKILL;
  const summary = [`${to ? "+" : "-"} the skill for writing lessons and rules`];
  return from?.replaceAll("\r\n", "\n") === to ? [] : [{ path, kind: "skill", from, to, summary }];
}
