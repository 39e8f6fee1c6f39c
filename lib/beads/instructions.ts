import { hardwonCommand } from "../support/programs.ts";

/** The id after `BEAD_ID:` in a subagent's task, in plain text or in Markdown. */
export function beadInTask(task: string): string | undefined {
  return /\bBEAD_ID[*`]{0,2}:[ \t*`"']{0,8}(\w(?:[\w.-]{0,126}\w)?)/.exec(task)?.[1];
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
