import type { FileChange } from "./event.ts";

const FILE = /^\*\*\* (?:Add File|Update File|Delete File|Move to): (.+)/gm;

/** The files that a patch changes, in the form that OpenAI's models write under several agents. */
export function patchChanges(patch: string): FileChange[] {
  const headers = [...patch.matchAll(FILE)];
  return headers.map(({ 0: header, 1: path = "", index }, at) => {
    const lines = patch.slice(index, headers[at + 1]?.index).split("\n");
    const marked = (mark: string): string =>
      lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(1)).join("\n");
    return header.startsWith("*** Add")
      ? { path: path.trim(), content: marked("+") }
      : { path: path.trim(), replacements: [{ from: marked("-"), to: marked("+") }] };
  });
}
