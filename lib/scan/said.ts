/** What the user keeps saying, as the transcripts have it. */

import { withoutHome } from "../failure/quote.ts";
import { type Purge, readPurges, withoutPurgedWords } from "../history/purges.ts";
import type { Project } from "../project/project.ts";
import { lessonCovering } from "../remarks/covering.ts";
import { keepPastRemarks, keyedFingerprint } from "../remarks/file.ts";
import { pairsOfRemark, remarkIn, wordsOfPair } from "../remarks/remark.ts";
import { groupRemarks, type Remark, type RemarkGroup, typicalRemarks } from "../remarks/repeats.ts";
import { isPlainlyEnglish } from "../search/text/common_words.ts";
import { grammarIn } from "../search/text/other_languages.ts";
import { redact } from "../secrets/redact.ts";
import type { Transcript } from "./transcripts.ts";

export interface SaidAgain {
  id: string;
  sessions: number;
  first: number;
  last: number;
  /** The two words that all of its remarks have. */
  shared: string;
  /** A few of its wordings, redacted. */
  wordings: string[];
  lesson?: string;
}

const MAX_GROUPS = 15;
const WORDINGS = 5;

function readRemarks(transcripts: Transcript[], since: number): Remark[] {
  const remarks: Remark[] = [];
  const seen = new Set<string>();

  for (
    const { file, reader, session, cwd, time: start } of transcripts.filter(({ isSubagent }) =>
      !isSubagent
    )
  ) {
    reader.visitTyped(file, ({ id, time, text }) => {
      const remark = remarkIn(text);
      // A fork repeats its conversation's remarks, with their times.
      if (!remark || (time || start) < since || seen.has(id || `${time} ${remark}`)) return;
      seen.add(id || `${time} ${remark}`);
      const pairs = pairsOfRemark(remark, isPlainlyEnglish(remark) ? undefined : grammarIn(remark))
        .map(keyedFingerprint);
      // The text is copied, since a slice would keep the whole prompt in memory.
      const own = Buffer.from(withoutHome(remark, cwd)).toString();
      if (pairs.length > 0) {
        remarks.push({ time: time || start, session: keyedFingerprint(session), pairs, text: own });
      }
    });
  }
  return remarks.sort((a, b) => a.time - b.time);
}

function describe(
  project: Project,
  { id, sessions, remarks }: RemarkGroup,
  purges: Purge[],
): SaidAgain {
  const shown = typicalRemarks(remarks, WORDINGS);
  const [typical] = typicalRemarks(remarks, 1);
  const safeText = ({ text, time }: Remark): string =>
    withoutPurgedWords(redact(text), purges.filter((purge) => purge.time >= time));
  const wordings = shown.map(safeText);
  return {
    id,
    sessions,
    first: remarks[0]?.time ?? 0,
    last: remarks.at(-1)?.time ?? 0,
    // Taken from a redacted wording, since one of the two may be a secret.
    shared: wordsOfPair(wordings[0] ?? "", (pair) => keyedFingerprint(pair) === id),
    wordings,
    lesson: (lessonCovering(project, typical?.text ?? ""))?.id,
  };
}

/**
 * With `keeps`, the remarks' fingerprints are stored too, so that the hooks recognise them later.
 */
export function scanRemarks(
  project: Project,
  transcripts: Transcript[],
  { since, dismissed, keeps }: { since: number; dismissed: Set<string>; keeps: boolean },
): SaidAgain[] {
  const remarks = readRemarks(transcripts, since);
  if (keeps) keepPastRemarks(project.root, remarks);
  const purges = readPurges(project.root);
  const found: SaidAgain[] = [];
  for (const group of groupRemarks(remarks, dismissed, MAX_GROUPS)) {
    found.push(describe(project, group, purges));
  }
  return found;
}
