import { oneLine, shorten } from "../support/text.ts";

const LINE_LENGTH = 150;
const PROBLEM_LENGTH = 60;
/** Words that open what to do about a problem. */
const REMEDY =
  /(?<=[\s(])(?:fix(?:ed)?\b|instead\b|use |(?<=[.;:,>—-] |so |first |must |to )(?:run|set|pass|call|add|install|build|start|export|drop|quote|prefix)\b|always |never |don't |do not |must |needs? |requires? |this works)/gi;

/** A lesson in one short line. What gives way is the middle, so that the remedy stays in view. */
export function trapLine(lesson: string): string {
  const text = oneLine(lesson);
  if (text.length <= LINE_LENGTH) return text;
  const arrow = text.indexOf(" => ");
  const problem = shorten(text.slice(0, arrow < 0 ? undefined : arrow), PROBLEM_LENGTH);
  const room = LINE_LENGTH - problem.length - 4;
  const from = arrow < 0 ? 0 : arrow + 4;
  // An error in quotation marks may hold such words too.
  const unquoted = text.replace(/"[^"]*"/g, (quote) => " ".repeat(quote.length));
  const cue = [...unquoted.matchAll(REMEDY)].find(({ index }) => index >= from)?.index;
  if (arrow < 0 && cue !== undefined && cue < PROBLEM_LENGTH) return shorten(text, LINE_LENGTH);
  // Without such a word, the remedy most often comes last.
  const lastWords = text.indexOf(" ", text.length - room) + 1;
  const start = Math.max(from, Math.min(cue ?? lastWords, lastWords));
  const gap = arrow < 0 ? " " : start > from ? " => …" : " => ";
  return problem + gap + shorten(text.slice(start), room);
}
