/** Which of a document's lessons an earlier one of it has become. */
import { lessonId } from "../lesson/identity.ts";
import { tokenize } from "../search/text/terms.ts";
import { oneLine, overlap } from "../support/text.ts";
import { withoutMarker } from "./markdown/labels.ts";

export interface Wording {
  id: string;
  content: string;
  ownPart: string;
}

/** The share of its words by which a lesson is still recognised after it was reworded. */
export const REWORDED = 0.5;
/** And by which it is the same, but for how it was cut out of its document. */
export const THE_SAME = 0.85;
/** A runner-up that is this close makes the successor unclear. */
const CLEAR_LEAD = 0.15;

function termsOf(text: string): Set<string> {
  return new Set(tokenize(text.replace(/\sMore in \S+$/, "")).map(({ term }) => term));
}

/** Returns what finds the wording that has most of an earlier text's words, if one clearly does. */
export function successorFinder(
  wordings: Wording[],
): (earlier: string, least: number) => Wording | undefined {
  const indexed = wordings.map((wording) => {
    const own = termsOf(wording.ownPart);
    return { wording, own, shared: termsOf(wording.content).difference(own) };
  });
  return (earlier, least) => {
    const terms = termsOf(earlier);
    const [best, next] = indexed.map(({ wording, own, shared }) => {
      const telling = terms.difference(shared);
      const share = telling.intersection(own).size / (telling.size || 1);
      return { wording, share, score: share + overlap(telling, own) };
    }).filter(({ share }) => share >= least).sort((a, b) => b.score - a.score);
    return best && (!next || best.score - next.score >= CLEAR_LEAD) ? best.wording : undefined;
  };
}

/**
 * The ids that release 0.2.0 gave an item: plain words on one line, with a heading before or after.
 * A purged lesson is known by nothing else.
 */
export function formerIds({ content, ownPart }: Wording): string[] {
  const plain = (text: string): string =>
    oneLine(withoutMarker(text).replaceAll("**", "")).replace(/\[([^\]]*)\]\([^)]*\)/g, "$1");
  const item = plain(ownPart);
  const headings = content.slice(0, content.indexOf(ownPart)).split("\n").map(plain);
  return [item, ...headings.flatMap((heading) => [`${item} (${heading})`, `${heading}. ${item}`])]
    .map((text) => lessonId({ type: "learned", content: text }));
}
