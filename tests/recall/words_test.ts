import assert from "node:assert/strict";
import { fileMentions } from "../../lib/lesson/mentions.ts";
import { INDEX_VERSION } from "../../lib/search/index/schema.ts";
import { STOP_WORDS } from "../../lib/search/text/common_words.ts";
import { fileTerm, tokenize } from "../../lib/search/text/terms.ts";
import { typedText } from "../../lib/search/text/typed_text.ts";
import { fingerprint } from "../../lib/support/fingerprint.ts";
import { FAILURES } from "../fixtures/failures.ts";
import { SHOP } from "../support/lessons.ts";
import { table } from "../support/table.ts";

const WORDS = [
  ["The migrations were blocking", "migrat block"],
  ["resetBasketTotal", "reset basket total resetbaskettot"],
  ["LOCK_TIMEOUT", "lock timeout locktimeout"],
  ["HTTPServer URLs", "http server httpserver url"],
  ["src/billing/tax.ts", "src bill tax ts"],
  ["Größe façade", "gross facad"],
  ["v0.7.8 and 7.0", "0.7.8 7.0"],
  ["数据库", "数据 据库"],
  ["ข้อมูล", "ข้อ อมู มูล"],
  ["миграция", "миграция"],
];
const termsOf = (text) => tokenize(text).map(({ term }) => term).join(" ");

table("a text is cut into the terms that are indexed", WORDS, termsOf);

Deno.test("a change to what is indexed comes with a new index version", () => {
  const text = [...WORDS.map(([text]) => text), ...SHOP, ...FAILURES.flat(), "src/gen/** or lib/"]
    .join(" ");
  const indexed = [termsOf(text), ...fileMentions(text).map(fileTerm), ...STOP_WORDS].join();
  // If this fails, raise INDEX_VERSION, and then change both values here.
  assert.deepEqual([INDEX_VERSION, fingerprint(indexed)], [5, "9f0d36c3cb19e1b3"]);
});

table("what a client wraps around a prompt is not typed text", [
  ["<ide_opened_file>cart.ts</ide_opened_file> thanks", "thanks"],
  ["<context>a</context><files>b</files> go on", "go on"],
  ["fix it <system-reminder>a</system-reminder>", "fix it"],
  ["<additional_data>a</additional_data><user_query>why</user_query>", "why"],
  ["why is <button>Pay</button> grey", "why is <button>Pay</button> grey"],
], (prompt) => typedText(prompt).trim());

table("a lesson's text gives the paths that it mentions", [
  ["Keep `api/index.ts` small.", ["api/index.ts"]],
  ["**cart.ts** and src/billing/", ["cart.ts", "src/billing/"]],
  ["Run tests/test_*.py and src/gen/**", ["tests/test_*.py", "src/gen/**"]],
], fileMentions);
