/** Ties a new lesson to the error that it is about. */

import { type PastError, pastErrors } from "../history/errors.ts";
import { type HistoryEvent, ofKind } from "../history/events.ts";
import { addToHistory, History } from "../history/file.ts";
import { quotePosition, quoteScore } from "../search/rank/by_failure.ts";
import type { Outcome } from "../store/add_lessons.ts";
import type { Draft } from "../store/draft.ts";
import { asObject, asString } from "../support/json.ts";

const MAX_LINKED = 20;

/** Of the errors that a text quotes, the one that it quotes first. */
function errorQuotedIn(text: string, errors: PastError[]): PastError | undefined {
  const lower = text.toLowerCase();
  // A quick test, since a history can hold thousands of errors.
  const sharesWords = ({ latest }: PastError): boolean => {
    const words = latest.error.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
    return 4 * words.filter((word) => lower.includes(word)).length >= words.length;
  };
  return errors.filter(sharesWords).map((past) => ({
    past,
    score: quoteScore(text, past.latest.error),
    position: quotePosition(text, past.latest.error),
  })).filter(({ score }) => score > 0).sort((a, b) =>
    a.position - b.position || b.score - a.score || b.past.sessions - a.past.sessions ||
    b.past.latest.time - a.past.latest.time
  )[0]?.past;
}

/** The drafts, each with the error that it quotes. */
export function withErrors(root: string, drafts: Draft[]): Draft[] {
  const errors = drafts.length > MAX_LINKED ? [] : pastErrors(History.of(root).latest(["failed"]));
  return drafts.map((draft) => {
    const past = errorQuotedIn(draft.content.slice(0, 2000), errors);
    const error = past && { id: past.signature, sessions: past.sessions };
    return error ? { ...draft, fields: { ...draft.fields, error } } : draft;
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
