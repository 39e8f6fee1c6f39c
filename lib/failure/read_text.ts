/** Separates the file text that a shell line printed from what its other commands reported. */

import type { Invocation } from "../command/read.ts";
import { opensReport } from "./diagnostics.ts";
import { SHELL_PREFIX } from "./forms.ts";
import { declaresError } from "./generic.ts";
import type { OutputLine } from "./lines.ts";

/** A line of a search's result, of a numbered listing, of a short log or of our own. */
const LISTED =
  /^[^\s:]+[:-]\d+[:-](?!\d+: | (?:fatal )?error|\d+ - error|in )|^[\w./-]+\.\w+:(?![\d ])|^\d+[:-](?!\d)|^ *\d+\t|^[\da-f]{7,40} |^\[[A-Z][A-Z-]+\](?<!ERROR\]|FATAL\]) |^[A-Z-]+(?<!ERROR|FATAL|FAIL|FAILURE): .* => /;
/** A line of source or of a document. A program's message seldom starts or ends so. */
const SOURCE =
  /^(?:#|\/[/*]|[+-]|[*>|] |\*\*\S|\d+\. |[<"'`@{[]\S*(?:\s|$)(?<!\] )|(?:import|export|from|package|class|def|func|fn|pub|use|const|let|var|type|interface|function|async)\b)|[{(,;[]$/;
const FENCE = /^\s*(?:```|~~~)/;
const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;

export function blanked(line: OutputLine): OutputLine {
  return { ...line, text: "", raw: "", isLabelledError: false };
}

/** A hunk's header says how many lines it has. */
function withoutHunks(lines: OutputLine[]): OutputLine[] {
  let left = 0;
  return lines.map((line) => {
    const hunk = HUNK.exec(line.raw);
    if (hunk) left = Number(hunk[1] ?? 1) + Number(hunk[2] ?? 1);
    else if (left > 0 && /^(?:[ +\\-]|$)/.test(line.raw)) left -= /^[+-]/.test(line.raw) ? 1 : 2;
    else {
      left = 0;
      return line;
    }
    return blanked(line);
  });
}

/**
 * Blanks fenced code. An excerpt may start or end inside a fence, so only text between two fences
 * counts.
 */
function withoutFences(lines: OutputLine[]): OutputLine[] {
  const fenced = new Set<OutputLine>();
  let opening: OutputLine | undefined;
  for (const line of lines.filter(({ raw }) => FENCE.test(raw))) {
    const closes = opening && /^\W+$/.test(line.raw);
    if (opening && closes) lines.slice(opening.at, line.at).forEach((inner) => fenced.add(inner));
    opening = closes ? undefined : line;
  }
  return lines.map((line) => fenced.has(line) ? blanked(line) : line);
}

/** By Unix's convention a program opens its complaint with its name, and so does the shell. */
export function isSaidBy(commands: Invocation[], { raw }: OutputLine): boolean {
  const speaker = /^(?:\S*\/)?([\w.+-]+)(?:\[\d+\])?: \S/.exec(raw)?.[1];
  return SHELL_PREFIX.test(raw) ||
    commands.some(({ program, runners }) =>
      [program, ...runners.map(({ name }) => name)].includes(speaker ?? "/")
    );
}

/** Source code indents its messages, and a program prints its own at the margin. */
function opensComplaint(line: OutputLine, commands: Invocation[]): boolean {
  if (opensReport(line) || isSaidBy(commands, line)) return true;
  const isAtMargin = /^ ?\S/.test(line.raw) || /^(?:\d+:\d+ +error|[×✖✘]) /.test(line.text);
  return isAtMargin && declaresError(line) && !SOURCE.test(line.text) &&
    !line.text.startsWith("❌");
}

export interface Complaint {
  /** The output, with all else blanked. */
  lines: OutputLine[];
  /** Those of its lines that cannot be a file's text. */
  sure: OutputLine[];
  /** The same as `lines`, but not cut where a file's text resumes. */
  rest: OutputLine[];
  /** No line of source or of a document stands above it. */
  isFirst: boolean;
}

/** The part of an output from the commands' first complaint up to where a file's text resumes. */
export function complaintAmongText(
  all: OutputLine[],
  commands: Invocation[],
  isTextAfter: boolean,
): Complaint {
  const unlisted = withoutFences(withoutHunks(all)).map((line) =>
    LISTED.test(line.raw) && !isSaidBy(commands, line) ? blanked(line) : line
  );
  const sure = unlisted.filter((line) => opensComplaint(line, commands));
  const start = sure[0]?.at ?? Infinity;
  const resumes = all.find((line) =>
    isTextAfter && line.at > start && /^\S/.test(line.raw) &&
    !sure.includes(unlisted[line.at] ?? line) &&
    (SOURCE.test(line.raw) || LISTED.test(line.raw))
  );
  const isWithin = ({ at }: OutputLine): boolean => at >= start && at < (resumes?.at ?? Infinity);
  return {
    lines: unlisted.map((line) => isWithin(line) ? line : blanked(line)),
    rest: unlisted.map((line) => line.at >= start ? line : blanked(line)),
    sure: sure.filter(isWithin),
    isFirst: !all.slice(0, start).some(({ raw }) =>
      /^(?:#+ |```|---$|\/[/*]|import |package )|[{;]$/.test(raw)
    ),
  };
}
