import { BEAD_ID } from "../lesson/bead_id.ts";
import { hardwonCommand } from "../support/programs.ts";

/** What a sentence puts right after an id: punctuation, or words of a script without spaces. */
const PROSE_AFTER_ID = /[.-]+$|(?<=-[a-z\d.]+)[\u3040-\u9fff\uac00-\ud7af][^-]*$/;

/** The id after `BEAD_ID:` in a subagent's task, in plain text or in Markdown. */
export function beadInTask(task: string): string | undefined {
  const label = "\\bBEAD_ID[*`]{0,2}:[ \\t*`\"']{0,8}";
  return new RegExp(`${label}(${BEAD_ID})`, "u").exec(task)?.[1]?.replace(PROSE_AFTER_ID, "");
}

/** Words the command that records a comment here, or is undefined where no such command would run. */
export function howToRecord(
  tracker: string | undefined,
  bead?: string,
): ((comment: string) => string) | undefined {
  if (tracker) return (comment) => `${tracker} comments add ${bead ?? "<bead-id>"} "${comment}"`;
  const hardwon = hardwonCommand();
  return hardwon
    ? (comment) => `${hardwon} add "${comment}"${bead ? ` --bead ${bead}` : ""}`
    : undefined;
}
