import { parseComment, parseEntries } from "../../lib/lesson/prefixes.ts";
import { table } from "../support/table.ts";

const typed = (entries) => entries.map(({ type, content }) => `${type}|${content}`);

table("a comment", [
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

table("a text for add", [
  ["Only on ARM Macs, LEARNED: turn off Rosetta", ["learned|Only on ARM Macs, turn off Rosetta"]],
  ["This is for staging. FACT: One", ["fact|This is for staging. One"]],
  ["# Uploads\n\nFACT: One\nFACT: Two", ["fact|# Uploads\n\nOne", "fact|# Uploads\n\nTwo"]],
], (text) => typed(parseEntries(text)));
