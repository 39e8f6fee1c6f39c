/** Ties a new lesson to the error that it is about. */

import { type PastError, pastErrors } from "../history/errors.ts";
import { type HistoryEvent, ofKind } from "../history/events.ts";
import { addToHistory, History } from "../history/file.ts";
import type { Outcome } from "../store/add_lessons.ts";
import type { Draft } from "../store/draft.ts";
import { asObject, asString } from "../support/json.ts";
import { nowInSeconds } from "../support/time.ts";

/** A lesson follows its fix within this time. */
const ANSWER_WITHIN_SECONDS = 600;
const MAX_LINKED = 20;

function mostBy(errors: PastError[], score: (error: PastError) => number): PastError | undefined {
  return errors.map((error) => ({ error, score: score(error) })).filter(({ score }) => score > 0)
    .sort((a, b) =>
      b.score - a.score || b.error.sessions - a.error.sessions ||
      b.error.latest.time - a.error.latest.time
    )[0]?.error;
}

/** The drafts, each with the error that it quotes, or else that was just fixed and shares its words. */
export async function withErrors(root: string, drafts: Draft[]): Promise<Draft[]> {
  const errors = pastErrors(History.of(root).latest(["failed", "fixed"]));
  if (errors.length === 0 || drafts.length > MAX_LINKED) return drafts;
  const { quotePosition, quoteScore, sharedWeight } = await import("../search/rank/by_failure.ts");
  const { FAILURE } = await import("../search/rank/tuning.ts");
  return drafts.map((draft) => {
    const text = draft.content.slice(0, 2000);
    const lower = text.toLowerCase();
    const sharesWords = ({ latest }: PastError): boolean => {
      const words = latest.error.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
      return 4 * words.filter((word) => lower.includes(word)).length >= words.length;
    };
    const weightAsAnswer = ({ latest, fixes }: PastError): number => {
      const fix = fixes.findLast(({ time }) => time > nowInSeconds() - ANSWER_WITHIN_SECONDS);
      const weight = fix ? sharedWeight(text, `${latest.error} ${fix.command}`) : 0;
      return weight >= FAILURE.answer ? weight : 0;
    };
    const quoted = errors.filter((past) =>
      sharesWords(past) && quoteScore(text, past.latest.error) > 0
    );
    const positions = quoted.map(({ latest }) => quotePosition(text, latest.error));
    const first = quoted.filter((_, at) => positions[at] === Math.min(...positions));
    const error = mostBy(first, ({ latest }) => quoteScore(text, latest.error)) ??
      mostBy(errors, weightAsAnswer);
    return error
      ? {
        ...draft,
        fields: { ...draft.fields, error: { id: error.signature, sessions: error.sessions } },
      }
      : draft;
  });
}

/** Notes the new lessons, which errors they are about, and which requests they answer. */
export function noteLessons(
  root: string,
  outcomes: Outcome[],
  { hook, session }: { hook: string; session: string },
): void {
  const origin = { time: Date.now() / 1000, session: "" };
  const added = outcomes.filter(({ status }) => status === "added");
  const links = added.flatMap(({ id, draft }): HistoryEvent<"linked">[] => {
    const signature = asString(asObject(draft.fields.error).id);
    return signature ? [{ kind: "linked", signature, lessons: [id], ...origin }] : [];
  });
  const captures = added.map(({ id, draft }): HistoryEvent => ({
    kind: "captured",
    lessons: [id],
    type: draft.type,
    bead: asString(draft.fields.bead) || undefined,
    isRedacted: draft.redacted || undefined,
    isCut: draft.cut || undefined,
    ...origin,
    hook,
    session,
    project: root,
  }));
  const past = links.length > 0
    ? History.of(root).about(links.map(({ signature }) => signature))
    : [];
  const answers = links.flatMap(({ signature }): HistoryEvent[] => {
    const count = (kind: "asked" | "answered"): number =>
      ofKind(past, kind).filter((entry) => entry.signature === signature).length;
    return count("asked") > count("answered") ? [{ kind: "answered", signature, ...origin }] : [];
  });
  try {
    addToHistory(root, [...captures, ...links, ...answers]);
  } catch { /* A sandbox may close the state folder. The lesson itself names its error. */ }
}
