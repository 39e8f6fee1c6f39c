/** Which rules a call meets. */

import type { Invocation } from "../command/read.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { additions } from "./content.ts";
import { coversPath, holdsIn } from "./files.ts";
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

type Matcher = (invocations: Invocation[], pattern: string, unless?: string[]) => boolean;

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

/** `matchesAny` is handed in, so that a write of a file loads no shell parser. */
function meets(
  rule: Rule,
  { invocation, folder, change, branches }: Action,
  matchesAny?: Matcher,
): boolean {
  const runs = (pattern: string, unless?: string[]): boolean =>
    Boolean(invocation && matchesAny?.([invocation], pattern, unless));
  // Release 0.3.0 stored commands as the exceptions of rules about files too.
  const isSparedAsCommand = (text: string): boolean => /\s|^[\w-]+$/.test(text) && runs(text);
  const fits = change
    ? meetsChange(rule, change) && !rule.unless?.some(isSparedAsCommand)
    : rule.on === "command" && runs(rule.pattern, rule.unless) && holdsIn(rule, folder);
  return fits && holdsOn(rule, branches);
}

export function hitsOf(ruled: RuledLesson[], actions: Action[], matchesAny?: Matcher): RuleHit[] {
  return ruled.flatMap(({ lesson, rules }) =>
    rules.flatMap((rule) => {
      const action = actions.find((each) => meets(rule, each, matchesAny));
      return action ? [{ lesson, rule, path: action.change?.path }] : [];
    })
  );
}
