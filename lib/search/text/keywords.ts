import { isTagWord } from "../../lesson/tags.ts";
import { BRANCH_WORDS } from "./common_words.ts";
import { type Token, tokenize } from "./terms.ts";

function isKeyword({ word, written, kind }: Token): boolean {
  const isAcronym = /^[A-Z][A-Z\d]+s?$|^[a-z]+\d+[a-z]*$/.test(written) || isTagWord(word);
  return kind === "pair" || word.length >= 4 || isAcronym;
}

/** A title's words of four or more characters that are not common, its acronyms and its CJK text. */
export function titleKeywords(title: string): Token[] {
  return tokenize(title.slice(0, 500)).filter(isKeyword);
}

export function branchKeywords(branch: string): Token[] {
  // Claude Code names a temporary worktree's branch after the agent's id.
  if (/^worktree-agent-[\da-f]+$/.test(branch)) return [];
  return titleKeywords(branch).filter(({ word }) => !BRANCH_WORDS.has(word));
}
