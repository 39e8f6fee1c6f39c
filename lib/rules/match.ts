/** Which rules a call meets. */

import type { FileChange } from "../agents/event.ts";
import type { Invocation } from "../command/read.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { filesOfDefaultBranch } from "../project/base_commit.ts";
import { currentBranch } from "../project/git.ts";
import type { Project } from "../project/project.ts";
import { once } from "../support/once.ts";
import { matchesAny } from "./command_pattern.ts";
import { additions } from "./content_pattern.ts";
import { coversPath, holdsIn } from "./file_pattern.ts";
import { type CallSite, likelyForChanges } from "./likely.ts";
import { holdsOn, type Rule, type RuledLesson } from "./rule.ts";

/** One thing that a call does, within the checkout whose rules judge it. */
export interface Action {
  /** The command that is run, or that makes the change. */
  invocation?: Invocation;
  /** Where it runs, from the checkout's root. Undefined outside of that. */
  folder?: string;
  change?: {
    /** From the checkout's root. */
    path: string;
    isRemoval?: boolean;
    /** The file's text around the change, where the call shows it. */
    texts?(): { before: string; after: string };
    /** The files at or below the path that the default branch has. */
    existing(): string[];
  };
  /** The branches that it changes. */
  branches(): string[];
}

export interface RuleHit {
  lesson: Lesson;
  rule: Rule;
  /** The file, for a rule about one. */
  path?: string;
  /** The call was too large to read whole, and a piece of it meets the rule. */
  isUnread?: boolean;
}

function meetsChange(
  rule: Rule,
  { path, isRemoval, texts, existing }: NonNullable<Action["change"]>,
): boolean {
  if (!coversPath(rule, path, isRemoval)) return false;
  if (rule.on === "file") {
    return !rule.existing || existing().some((file) => coversPath(rule, file));
  }
  const { before = "", after = "" } = texts?.() ?? {};
  return additions(before, after, rule.pattern).length > 0;
}

function meets(
  rule: Rule,
  { invocation, folder, change, branches }: Action,
): boolean {
  const runs = (pattern: string, unless?: string[]): boolean =>
    Boolean(invocation && matchesAny([invocation], pattern, unless));
  // Release 0.3.0 stored commands as the exceptions of rules about files too.
  const isSparedAsCommand = (text: string): boolean => /\s|^[\w-]+$/.test(text) && runs(text);
  const fits = change
    ? meetsChange(rule, change) && !rule.unless?.some(isSparedAsCommand)
    : rule.on === "command" && runs(rule.pattern, rule.unless) && holdsIn(rule, folder);
  return fits && holdsOn(rule, branches);
}

export function hitsOf(ruled: RuledLesson[], actions: Action[]): RuleHit[] {
  return ruled.flatMap(({ lesson, rules }) =>
    rules.flatMap((rule) => {
      const action = actions.find((each) => meets(rule, each));
      return action ? [{ lesson, rule, path: action.change?.path }] : [];
    })
  );
}

export function changeIn(
  { checkout }: Project,
  path: string,
): { path: string; existing(): string[] } {
  return { path, existing: once(() => filesOfDefaultBranch(checkout, path)) };
}

export function hitsOfChanges(site: CallSite, changes: FileChange[]): RuleHit[] {
  return likelyForChanges(site, changes).flatMap(({ project, path, texts, likely }) =>
    hitsOf(likely, [{
      change: { ...changeIn(project, path), texts },
      branches: () => [currentBranch(project.checkout)],
    }])
  );
}
