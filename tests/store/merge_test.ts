import { mergeLines } from "../../lib/store/merge.ts";
import { table } from "../support/table.ts";

/** A letter is a line. */
const fileOf = (letters) => Buffer.from([...letters].map((letter) => `${letter}\n`).join(""));

table("a merge keeps what either side added, and drops what either removed", [
  ["both sides add", "a", "ab", "ac", "abc"],
  ["both add the same", "a", "ab", "ab", "ab"],
  ["we remove beside their addition", "ab", "a", "abc", "ac"],
  ["they remove beside our addition", "ab", "abc", "a", "ac"],
  ["a revert in the middle", "ab", "abc", "a", "ac"],
  ["a pick brings no neighbour", "abc", "a", "abcd", "ad"],
  ["both change one line", "a", "b", "c", "bc"],
  ["removing a double removes no lesson", "aa", "aab", "a", "aab"],
  ["there is no base", "", "a", "b", "ab"],
], (_, ...sides) => String(mergeLines(...sides.map(fileOf))).replaceAll("\n", ""));

table("a merge is not misled by line ends or a byte order mark", [
  ["other line ends", "a\n", "a\nb\n", "a\r\nc\r\n", "a\nb\nc\r\n"],
  ["a byte order mark", "a\n", "a\nb\n", "\ufeffa\n", "a\nb\n"],
  ["no last line end", "a", "a\nb", "a\nc", "a\nb\nc\n"],
], (_, ...sides) => String(mergeLines(...sides.map((text) => Buffer.from(text)))));
