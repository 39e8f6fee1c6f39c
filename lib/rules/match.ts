/** Which rules a call meets. */

import type { Invocation } from "../command/read.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { additions } from "./content.ts";
import { coversPath } from "./files.ts";
import { holdsOn, type Rule, type RuledLesson } from "./rule.ts";

/** One thing that a call does, within the checkout whose rules judge it. */
export interface Action {
  /** The command that is run, or that makes the change. */
  invocation?: Invocation;
  change?: {
    /** From the checkout's root. */
    path: string;
    isRemoval?: boolean;
    /** The file's text around the change, where the call shows it. */
    texts?(): { before: string; after: string };
  };
  branch(): string;
}

export interface Hit {
  lesson: Lesson;
  rule: Rule;
  /** The file, for a rule about one. */
  path?: string;
}

type Matcher = (invocations: Invocation[], pattern: string, unless?: string[]) => boolean;

/** `matchesAny` is handed in, so that a write of a file loads no shell parser. */
function meets(rule: Rule, { invocation, change, branch }: Action, matchesAny?: Matcher): boolean {
  const runs = (pattern: string): boolean =>
    Boolean(invocation && matchesAny?.([invocation], pattern));
  const addsText = (): boolean => {
    const texts = change?.texts?.();
    return texts !== undefined && additions(texts.before, texts.after, rule.pattern).length > 0;
  };
  const fits = change
    ? coversPath(rule, change.path, change.isRemoval) && (rule.on === "file" || addsText())
    : rule.on === "command" && runs(rule.pattern);
  return fits && !rule.unless?.some(runs) && holdsOn(rule, branch);
}

export function hitsOf(ruled: RuledLesson[], actions: Action[], matchesAny?: Matcher): Hit[] {
  return ruled.flatMap(({ lesson, rules }) =>
    rules.flatMap((rule) => {
      const action = actions.find((each) => meets(rule, each, matchesAny));
      return action ? [{ lesson, rule, path: action.change?.path }] : [];
    })
  );
}
