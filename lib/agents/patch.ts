/** The files that a patch changes, in the form that OpenAI's models write under several agents. */
export function patchedFiles(patch: string): string[] {
  return patch.match(/(?<=^\*\*\* (?:Add File|Update File|Delete File|Move to): ).+/gm) ?? [];
}
