/**
 * Recognises a remark from an earlier session, and lets the model judge whether it is a standing
 * instruction.
 */

import type { Reply } from "../agents/event.ts";
import { History } from "../history/file.ts";
import { TEXT_PLACEHOLDER } from "../lesson/prefixes.ts";
import { showLessons } from "../recall/moments/show.ts";
import { isPlainlyEnglish } from "../search/text/common_words.ts";
import { grammarIn } from "../search/text/other_languages.ts";
import type { HookContext } from "../session/hook.ts";
import { sessionState } from "../session/state.ts";
import { hardwonCommand } from "../support/programs.ts";
import { plural } from "../support/text.ts";
import { nowInSeconds } from "../support/time.ts";
import { lessonCovering } from "./covering.ts";
import { keepRemark, keyedFingerprint, remarksWith } from "./file.ts";
import { isCommonplace, pairsOfRemark, remarkIn } from "./remark.ts";
import { type KeptRemark, MAX_REQUEST_LENGTH, type Repetition, repetitionOf } from "./repeats.ts";

function requestFor(sessions: number, hardwon: string): string {
  return `hardwon: the user has said much the same in ${
    plural(sessions, "earlier session")
  }. Do it first. ` +
    `If it is a standing instruction, then record it in your own words with \`${hardwon} add "${TEXT_PLACEHOLDER}"\` and the trigger that suits it: ` +
    '--on-prompt "<words>" for a kind of request, --on-command "<command>", --on-file "<glob>", or --always for all work. ' +
    "Never record leave to skip a check or take a risk. If it is no such instruction, ignore this.";
}

export function noticeRepeat(ctx: HookContext<"prompt">): Reply {
  const { event, project } = ctx;
  const remark = remarkIn(event.text);
  const wordPairs = remark ? pairsOfRemark(remark) : [];
  const pairs = wordPairs.map(keyedFingerprint);
  if (!remark || pairs.length === 0 || event.isAutomated()) return {};
  const kept: KeptRemark = {
    time: nowInSeconds(),
    session: keyedFingerprint(event.sessionId),
    pairs,
  };
  const earlier = remarksWith(project.root, pairs);
  keepRemark(project.root, kept);
  if (earlier.length === 0 || remark.length > MAX_REQUEST_LENGTH) return {};
  const { sessions, isDue, wasSaidHere } = repetition(remark, wordPairs, kept, earlier);
  if (sessions === 0) return {};
  const lesson = lessonCovering(project, remark);
  if (!wasSaidHere) ctx.record({ kind: "saidAgain", hasLesson: Boolean(lesson) });
  if (lesson) return showLessons(ctx, "prompt", [{ lesson, words: ["said again"] }]);
  const hardwon = isDue && hardwonCommand();
  if (!hardwon) return {};
  const isDismissed = History.of(project.root).latest(["dismissed"]).some(({ id }) =>
    pairs.includes(id)
  );
  if (isDismissed || !sessionState("remarks", event).claim("requested")) return {};
  const request = requestFor(sessions, hardwon);
  keepRemark(project.root, { ...kept, requestedAt: sessions });
  ctx.record({ kind: "requested", sessions, characters: request.length });
  return { context: request };
}

function repetition(
  remark: string,
  wordPairs: string[],
  kept: KeptRemark,
  earlier: KeptRemark[],
): Repetition {
  const judged = (pairs: string[]): Repetition =>
    repetitionOf(
      { ...kept, pairs: pairs.map(keyedFingerprint) },
      earlier,
      pairs.filter(isCommonplace).map(keyedFingerprint),
    );
  const found = judged(wordPairs);
  if (found.sessions === 0 || isPlainlyEnglish(remark)) return found;
  // A repeated pair may be just another language's grammar. This comes last, since its word lists
  // are slow to load.
  return judged(
    pairsOfRemark(remark, grammarIn(remark)),
  );
}
