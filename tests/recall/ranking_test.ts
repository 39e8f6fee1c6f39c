import assert from "node:assert/strict";
import { lessonId } from "../../lib/lesson/identity.ts";
import { lessonsForPrompt } from "../../lib/search/rank/by_prompt.ts";
import { lessonsForWork } from "../../lib/search/rank/by_work.ts";
import { search } from "../../lib/search/rank/search.ts";
import { intendedWords } from "../../lib/search/rank/typos.ts";
import { tokenize } from "../../lib/search/text/terms.ts";
import { contentsOf, withLessons } from "../support/index.ts";
import { IMAGES, STRIPE } from "../support/lessons.ts";
import { ARCHIVE, lesson, RETIRED, STORE } from "../support/sandbox.ts";

// Each row is a query, and lessons in the order in which it must find them. Ties would reverse it.
const ORDERS = {
  "neighbours before scattered words": [
    "lock timeout",
    "zeta lock timeout gamma",
    "lock zeta timeout gamma",
  ],
  "early before late": ["cache", "cache zeta gamma delta", "zeta gamma delta cache"],
  "short before long": ["cache", "cache zeta", "cache zeta gamma delta omega sigma"],
  "the word before a guess at a typo": ["stripe postgers", "stripe zeta", "postgres zeta"],
  "the word before a tag": ["billing", "billing zeta", {
    content: "invoices zeta",
    tags: ["billing"],
  }],
};

for (const [title, [query, ...lessons]] of Object.entries(ORDERS)) {
  Deno.test(`ranking puts ${title}`, () =>
    withLessons(lessons, (index) => {
      const hits = search(index, tokenize(query), { limit: 5, withTags: true });
      assert.deepEqual(contentsOf(hits), lessons.map((given) => given.content ?? given));
    }));
}

Deno.test("fuse.js picks the likeliest of many near words", () =>
  withLessons(["basker baskes baskez xbaskt basket"], (index) => {
    assert.deepEqual(intendedWords(index, "baskt", 1), ["xbaskt"]);
  }));

Deno.test("the current work leaves out weak hits, and puts a MUST-CHECK first", () => {
  const check = {
    type: "must-check",
    content: "Verify the signature of Stripe webhooks in any handler of ours",
  };
  const weak = `${IMAGES}, long after the upload has ended and whether or not an event came`;
  return withLessons([STRIPE, check, weak], (index) => {
    const work = { inProgress: [], open: [], branch: "stripe-webhooks-arrive-event" };
    assert.deepEqual(contentsOf(lessonsForWork(index, work, 10)), [check.content, STRIPE]);
  });
});

const numbered = (count) =>
  Array.from({ length: count }, (_, at) => `Note n${at} ${"text ".repeat(20)}`);

Deno.test("an index that is mostly waste is compacted", () =>
  withLessons(numbered(1100), (_, { write, sync }) => {
    write(STORE, [STRIPE]);
    sync();
    write(STORE, [STRIPE, IMAGES]);
    const index = sync();
    assert.deepEqual([index.lengths.length, index.count], [2, 2]);
  }));

Deno.test("a removal or a rotation hides nothing from a hook that has no time to index", () => {
  const all = numbered(12_000);
  return withLessons(all, (_, { write, sync }) => {
    write(STORE, all.slice(1));
    assert.equal((sync(0)).count, all.length - 1);
    write(ARCHIVE, all.slice(1, -10));
    write(STORE, all.slice(-10));
    assert.equal((sync(0)).count, all.length - 1);
  });
});

Deno.test("a warm index has a lesson again on a branch that lacks its purge", () => {
  withLessons([], (_, { write, sync }) => {
    const purge = { retirement: { id: lessonId(lesson(STRIPE)), revision: 1, purged: true } };
    write(RETIRED, [purge]);
    write(STORE, [STRIPE]);
    assert.deepEqual(contentsOf(lessonsForPrompt(sync(), "Stripe webhooks")), []);
    write(RETIRED, []);
    assert.deepEqual(contentsOf(lessonsForPrompt(sync(), "Stripe webhooks")), [STRIPE]);
  });
});
