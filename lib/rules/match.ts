/** Which rules a call meets. */

import type { FileChange } from "../agents/event.ts";
import type { Invocation } from "../command/read.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { filesOfDefaultBranch } from "../project/base_commit.ts";
import { ignoresCase } from "../project/checkouts.ts";
import { currentBranch } from "../project/git.ts";
import type { Project } from "../project/project.ts";
import { once } from "../support/once.ts";
import type { Branch } from "./branches.ts";
import { additions } from "./content_pattern.ts";
import { matchesAny } from "./exceptions.ts";
import { coversPath, holdsIn } from "./file_pattern.ts";
import { type CallSite, likelyForChanges } from "./likely.ts";
import { holdsOn, isFirm, type Rule, type RuledLesson } from "./rule.ts";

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
    /** The files at or below the path that the default branch has. Undefined where this clone lacks that. */
    existing(): string[] | undefined;
    /** The file system takes `Gen` and `gen` for one name. */
    ignoresCase?: boolean;
  };
  /** The branches that it changes. */
  branches(): Branch[];
}

export interface RuleHit {
  lesson: Lesson;
  rule: Rule;
  /** The file, for a rule about one. */
  path?: string;
  /** What could not be told, so that the rule only may apply. */
  doubt?: Doubt;
}

/** With `size`, the call was too large to read whole, and a piece of it meets the rule. */
export type Doubt = "size" | "branch" | "default branch";

type Verdict = boolean | Doubt;

function inLowerCase(rule: Rule): Rule {
  const lowered = (globs?: string[]): string[] | undefined =>
    globs?.map((glob) => glob.toLowerCase());
  const pattern = rule.on === "file" ? rule.pattern.toLowerCase() : rule.pattern;
  return { ...rule, pattern, in: lowered(rule.in), unless: lowered(rule.unless) };
}

function meetsChange(
  rule: Rule,
  { path, isRemoval, texts, existing, ignoresCase }: NonNullable<Action["change"]>,
): Verdict {
  const covers = (file: string, isWhole?: boolean): boolean =>
    ignoresCase
      ? coversPath(inLowerCase(rule), file.toLowerCase(), isWhole)
      : coversPath(rule, file, isWhole);
  if (!covers(path, isRemoval)) return false;
  if (rule.on === "file") {
    return !rule.existing || (existing()?.some((file) => covers(file)) ?? "default branch");
  }
  const { before = "", after = "" } = texts?.() ?? {};
  return additions(before, after, rule.pattern).length > 0;
}

function meets(rule: Rule, { invocation, folder, change, branches }: Action): Verdict {
  const runs = (pattern: string, unless?: string[]): boolean =>
    Boolean(invocation && matchesAny([invocation], pattern, unless, folder));
  // Release 0.3.0 stored commands as the exceptions of rules about files too.
  const isSparedAsCommand = (text: string): boolean => /\s|^[\w-]+$/.test(text) && runs(text);
  const fits = change
    ? !rule.unless?.some(isSparedAsCommand) && meetsChange(rule, change)
    : rule.on === "command" && runs(rule.pattern, rule.unless) && holdsIn(rule, folder);
  if (!fits || holdsOn(rule, () => branches().filter((name) => name !== undefined))) return fits;
  return branches().includes(undefined) && "branch";
}

/** In doubt, a firm rule stops the call and says why, and a reminder is silent. */
export function hitsOf(ruled: RuledLesson[], actions: Action[]): RuleHit[] {
  return ruled.flatMap(({ lesson, rules }) =>
    rules.flatMap((rule) => {
      let doubtful: RuleHit[] = [];
      for (const action of actions) {
        const verdict = meets(rule, action);
        const hit = { lesson, rule, path: action.change?.path };
        if (verdict === true) return [hit];
        if (verdict && isFirm(rule)) doubtful = [{ ...hit, doubt: verdict }];
      }
      return doubtful;
    })
  );
}

export function changeIn({ checkout }: Project, path: string): NonNullable<Action["change"]> {
  return {
    path,
    existing: once(() => filesOfDefaultBranch(checkout, path)),
    ignoresCase: ignoresCase(checkout),
  };
}

export function hitsOfChanges(site: CallSite, changes: FileChange[]): RuleHit[] {
  return likelyForChanges(site, changes).flatMap(({ project, path, texts, likely }) =>
    hitsOf(likely, [{
      change: { ...changeIn(project, path), texts },
      branches: () => [currentBranch(project.checkout)],
    }])
  );
}
