import assert from "node:assert/strict";
import * as fc from "fast-check";
import { LESSON_TYPES, parseComment, parseEntries } from "../../lib/lesson/prefixes.ts";
import { property, table } from "../support/table.ts";

const typed = (entries) => entries.map(({ type, content }) => `${type}|${content}`);

table("a comment gives a lesson for each prefix", [
  ["DEVIATION (Rule 3): Kept the old column", ["deviation|(Rule 3) Kept the old column"]],
  ["[LEARNED] Totals are cached", ["learned|Totals are cached"]],
  ["## LEARNED: One\n## DECISION: Two", ["learned|One", "decision|Two"]],
  ["FACT: One\n1) **FACT**: Two\n> [PATTERN] Three", ["fact|One", "fact|Two", "pattern|Three"]],
  ["FACT: **Never** rebase", ["fact|**Never** rebase"]],
  ["💡 LEARNED: One", ["learned|One"]],
  ["no new FACT: entries were needed", []],
  ["Use the `FACT:` prefix", []],
  ["[FACT](https://example.com) is a link", []],
  ["Review done. LEARNED: One", ["learned|One"]],
  ["Review done. On ARM Macs, LEARNED: turn off Rosetta", [
    "learned|On ARM Macs, turn off Rosetta",
  ]],
  ["FACT: On CI\nSKIP: the slow tests", ["fact|On CI\nSKIP: the slow tests"]],
], (text) => typed(parseComment(text)));

table("add keeps the words before a prefix", [
  ["Only on ARM Macs, LEARNED: turn off Rosetta", ["learned|Only on ARM Macs, turn off Rosetta"]],
  ["This is for staging. FACT: One", ["fact|This is for staging. One"]],
  ["# Uploads\n\nFACT: One\nFACT: Two", ["fact|# Uploads\n\nOne", "fact|# Uploads\n\nTwo"]],
], (text) => typed(parseEntries(text)));

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units) });

property(
  "a comment splits into the entries that it was written from",
  fc.array(
    fc.record({
      type: fc.constantFrom(...LESSON_TYPES),
      content: textOf("a", " ", ":", "\n", "中", "x FACT: ", "fact: ").map((text) => `a${text}z`),
    }, { noNullPrototype: true }),
  ),
  fc.constantFrom("%:", "**%:**", "- %:"),
  (entries, form) => {
    const lines = entries.map(({ type, content }) =>
      `${form.replace("%", type.toUpperCase())} ${content}`
    );
    assert.deepEqual(parseEntries(lines.join("\n")), entries);
  },
);
