import { isBeadId } from "./bead_id.ts";
import { MAX_LESSON_BYTES } from "./lesson.ts";

/** Lavra's capture keeps the closing quote, and the rest of the shell line after it. */
const TRAILING_SHELL =
  /(?<!\\)["'][ \t]{0,4}(?:[12&]?>[&>]? ?(?:[12]\b|\/dev\/null)|(?:&&|\|\||;) ?(?:\\|$|\n|(?:b[dr]|git|echo|true|cd)\b)|\| ?(?:tail|head|grep|jq|\\)|\n\s{0,8}(?:b[dr]|git|echo) )/;

export interface Written {
  content: string;
  isVerbatim: boolean;
}

/** The text before the trailing shell text, or undefined where there is none. */
export function withoutTrailingShell({ content, isVerbatim }: Written): string | undefined {
  const at = isVerbatim ? -1 : content.search(TRAILING_SHELL);
  if (at < 0) return undefined;
  const before = content.slice(0, at);
  const quote = content.charAt(at);
  // A quote that closes one of the lesson's own is part of the lesson.
  const isOwn = quote === '"'
    ? before.replaceAll('\\"', "").split(quote).length % 2 === 0
    : /(?<![\p{L}\p{N}])'(?:[^']|(?<=\p{L})'(?=\p{L}))*$/u.test(before.slice(-500));
  return isOwn ? undefined : before.trim();
}

/** What is searched and shown of a lesson. */
export function ownText({ content, isVerbatim }: Written): string {
  const text = content.slice(0, MAX_LESSON_BYTES);
  return withoutTrailingShell({ content: text, isVerbatim }) || text;
}

/** A lesson's bead without the shell text that Lavra's capture left around it. */
export function cleanBead({ bead }: { bead: string }): string {
  return isBeadId(bead) ? bead : /^["']?([\w.]+-[\w.-]+)/.exec(bead)?.[1] ?? "";
}
