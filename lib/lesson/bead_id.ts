/** The one grammar of ids. The prefix is a folder's name, so it can be in any script. */
export const BEAD_ID = String.raw`[\p{L}\p{N}_][\p{L}\p{N}\p{M}_.-]{0,127}`;

const WHOLE_ID = new RegExp(`^${BEAD_ID}$`, "u");

/** Whether the text has the form of a bead's id, and so cannot be taken for a flag or a path. */
export function isBeadId(text: string): boolean {
  return WHOLE_ID.test(text);
}
