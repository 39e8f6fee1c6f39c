/** What the model, or the person who is asked, reads about a call that a rule has met. */

import { redact } from "../secrets/redact.ts";
import { renderLessons } from "../session/render.ts";
import { disarm } from "../session/untrusted.ts";
import type { Level } from "../store/rule_entries.ts";
import { distinctBy } from "../support/lists.ts";
import { excerpt } from "../support/text.ts";
import type { Doubt, RuleHit } from "./match.ts";
import { FETCH_DEFAULT_BRANCH } from "./rule.ts";

const ROOM_FOR_LESSONS = 7000;
const NOTES_LENGTH = 70;
const LONGEST_LESSON = 1500;
const SHORTEST_LESSON = 80;
const MOST_LESSONS = Math.floor(ROOM_FOR_LESSONS / (SHORTEST_LESSON + NOTES_LENGTH));
const MOST_NAMED = 3;

const WHAT_TO_DO: Record<Level, string> = {
  remind:
    "This is a reminder, so that you have read the lesson. Do what it says, and go on. If the call is right as it is, repeat it, and it will run.",
  ask:
    "It needs a person's approval, so a person must run it: tell the user what you need and why. Do not reach the same result in another way.",
  deny:
    "The rule denies it, and repeating the call will not help. Do what the lesson says, and do not reach the same result in another way. If that is not possible, tell the user.",
};

/** What a call needs before the rule can tell whether it applies. */
const TO_SETTLE: Record<Doubt, string> = {
  "size": "Split it into smaller calls.",
  "branch":
    "Run this command as a call of its own, after any that changes the folder or the branch, and with both written out.",
  "default branch": `Fetch the default branch, as with ${FETCH_DEFAULT_BRANCH}, and try again.`,
};

function described({ rule, path, doubt }: RuleHit): string {
  const [pattern, file] = [rule.pattern, path ?? ""].map((text) =>
    JSON.stringify(excerpt(redact(text), 120))
  );
  if (doubt === "size") {
    return `it is too large to read, and holds the words of a rule on ${pattern}`;
  }
  const action = rule.on === "content"
    ? `it adds ${pattern} to ${file}`
    : rule.on === "file"
    ? `it changes ${file}`
    : `it runs ${pattern}`;
  if (doubt === "default branch") {
    return `${action}, and hardwon cannot tell whether the default branch has that file: it is not in this clone`;
  }
  const branches = JSON.stringify(excerpt(rule.branch?.join(", ") ?? "", 120));
  return doubt ? `${action}, and hardwon cannot tell the branch, which may be ${branches}` : action;
}

/** For a reminder that cannot stop the call. */
export function reminder(hits: RuleHit[]): string {
  const lessons = distinctBy(hits, ({ lesson }) => lesson.id).slice(0, MOST_NAMED).map((
    { lesson },
  ) => ({ lesson, words: [] }));
  return `A rule is about this call:\n${renderLessons(lessons, LONGEST_LESSON)}`;
}

export function refusal(level: Level, hits: RuleHit[]): { block: string; ask?: string } {
  const all = distinctBy(hits, ({ lesson }) => lesson.id).map(({ lesson }) => ({
    lesson,
    words: [],
  }));
  const lessons = all.slice(0, MOST_LESSONS);
  const length = Math.floor(ROOM_FOR_LESSONS / lessons.length) - NOTES_LENGTH;
  const why = disarm([...new Set(hits.map(described))].slice(0, MOST_NAMED).join(", and "));
  const reasons = [
    renderLessons(
      lessons,
      Math.min(LONGEST_LESSON, Math.max(SHORTEST_LESSON, length)),
      "These lessons are the reason, and have a say about this call alone.",
    ),
    ...all.length > lessons.length
      ? [`${all.length - lessons.length} more did not fit. See: hardwon rules`]
      : [],
  ].join("\n");
  const deciding = hits.filter(({ rule }) => rule.level === level);
  const doubt = deciding.every(({ doubt }) => doubt) ? deciding[0]?.doubt : undefined;
  return {
    block: `hardwon stopped this call by a rule, since ${why}. ${
      doubt ? TO_SETTLE[doubt] : WHAT_TO_DO[level]
    }\n${reasons}`,
    ask: level === "ask"
      ? `hardwon: a rule wants a person to approve this call, since ${why}. Without that, do not reach the same result in another way.\n${reasons}`
      : undefined,
  };
}
