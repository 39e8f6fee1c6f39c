/** What becomes of a call that rules are about. */

import { type Level, LEVELS, ruleKey } from "../store/rule_entries.ts";
import { fingerprint } from "../support/fingerprint.ts";
import type { RuleHit } from "./match.ts";
import { isFirm } from "./rule.ts";

/** What a context has been through. Rules go by `nameOf`. */
export interface ContextState {
  /** The reminders that have stopped a call. */
  stopping: Set<string>;
  /** Those of them that have stopped this very call before. */
  repeated: Set<string>;
  /** Those of them whose stop the model can have read before it sent this call. */
  heard: Set<string>;
  /** The reminders that let calls pass, since one was repeated. */
  overridden: Set<string>;
  /** The lessons that it has read in full, by id. */
  read: Set<string>;
}

export interface Decision {
  /** Undefined where the call goes ahead. */
  level?: Level;
  /** What stops it, the firmest first. */
  hits: RuleHit[];
  /** The reminders that this call overrides. */
  overrides: RuleHit[];
  /** A reminder let it through only because of the cap. */
  isCapped: boolean;
}

/** How many reminders may stop calls in one context. */
export const MAX_REMINDERS = 10;

export function nameOf({ lesson, rule }: RuleHit): string {
  return `${lesson.id}-${fingerprint(ruleKey(rule))}`;
}

export function decide(
  all: RuleHit[],
  { stopping, repeated, heard, overridden, read }: ContextState,
): Decision {
  const firm = all.filter(({ rule }) => isFirm(rule));
  const awake = all.filter((hit) => {
    const isKnown = hit.rule.on === "file" && read.has(hit.lesson.id) && !stopping.has(nameOf(hit));
    return !isFirm(hit.rule) && !overridden.has(nameOf(hit)) && !isKnown;
  });
  const due = awake.filter((hit) => !repeated.has(nameOf(hit)) && !heard.has(nameOf(hit)));
  const reminders = due.filter((hit) => stopping.has(nameOf(hit)) || stopping.size < MAX_REMINDERS);
  const rank = ({ rule }: RuleHit): number => LEVELS.indexOf(rule.level);
  const hits = [...firm, ...reminders].sort((a, b) => rank(b) - rank(a));
  const level = hits[0]?.rule.level;
  return {
    level,
    hits,
    // A call that is denied has overridden nothing.
    overrides: level === "deny" ? [] : awake.filter((hit) => repeated.has(nameOf(hit))),
    isCapped: hits.length === 0 && due.length > 0,
  };
}
