import type { Lesson } from "../lesson/lesson.ts";
import type { Level } from "../store/rule_entries.ts";
import { printable, shellWord } from "../support/text.ts";
import { fitsPattern } from "../support/wildcard.ts";

export const KINDS = ["command", "file", "content", "prompt", "always"] as const;

/** What makes a lesson come before a command, a change to a file, a text that is written, a request, or always. */
export interface Rule {
  on: typeof KINDS[number];
  /** Empty for `always`. */
  pattern: string;
  level: Level;
  /** The files in which it holds, or for a command the folders. */
  in?: string[];
  /** The commands, or for a rule about files the files, that it spares. */
  unless?: string[];
  /** The branches on which it holds. */
  branch?: string[];
  /** It holds only for files that the default branch has. */
  existing?: boolean;
  /** For the quick test of a command. They are worked out for the cache, and never stored. */
  needles?: string[];
}

export interface RuledLesson {
  lesson: Lesson;
  rules: Rule[];
}

/** The options that narrow a rule by a list of patterns. */
export const NARROWING_NAMES = ["in", "unless", "branch"] as const;

export const MAX_PATTERN_LENGTH = 300;

/** What the `always` lessons may take of each context together, in characters. */
export const ALWAYS_BUDGET = 2000;

export const FETCH_DEFAULT_BRANCH = "git fetch origin main:refs/remotes/origin/main";

export function isFirm({ level }: Rule): boolean {
  return level !== "remind";
}

/** Stands for the branches of a push that changes them all. */
export const EVERY_BRANCH = "*";

export function holdsOn({ branch }: Rule, changed: () => string[]): boolean {
  return branch?.some((glob) =>
    changed().some((name) => name === EVERY_BRANCH || fitsPattern(name, glob))
  ) ?? true;
}

/** As the options that would set it. */
export function describeRule(rule: Rule): string {
  const option = (name: string, value: string): string =>
    `--${name}${value.startsWith("-") ? "=" : " "}${
      shellWord(printable(value).replaceAll("\n", " "))
    }`;
  return [
    rule.on === "always" ? "--always" : option(`on-${rule.on}`, rule.pattern),
    ...NARROWING_NAMES.flatMap((name) => rule[name]?.map((value) => option(name, value)) ?? []),
    ...rule.existing ? ["--existing"] : [],
    ...isFirm(rule) ? [option("level", rule.level)] : [],
  ].join(" ");
}

/** Each lesson with just those of its rules that fit, if any does. */
export function filterRules(all: RuledLesson[], fits: (rule: Rule) => boolean): RuledLesson[] {
  return all.map(({ lesson, rules }) => ({ lesson, rules: rules.filter(fits) }))
    .filter(({ rules }) => rules.length > 0);
}

export type Narrowing = typeof NARROWING_NAMES[number];

export function canStop({ on }: Rule): boolean {
  return on !== "always" && on !== "prompt";
}
