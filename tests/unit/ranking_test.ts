import assert from "node:assert/strict";
import { lessonsForWork } from "../../lib/search/rank/by_work.ts";
import { search } from "../../lib/search/rank/search.ts";
import { intendedWords } from "../../lib/search/rank/typos.ts";
import { tokenize } from "../../lib/search/text/terms.ts";
import { contentsOf, withLessons } from "../support/index.ts";
import { IMAGES, STRIPE } from "../support/lessons.ts";
import { ARCHIVE, STORE } from "../support/sandbox.ts";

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
    withLessons(lessons, async (index) => {
      const hits = await search(index, tokenize(query), { limit: 5, withTags: true });
      assert.deepEqual(contentsOf(hits), lessons.map((given) => given.content ?? given));
    }));
}

Deno.test("fuse.js picks the likeliest of many near words", () =>
  withLessons(["basker baskes baskez xbaskt basket"], async (index) => {
    assert.deepEqual(await intendedWords(index, "baskt", 1), ["xbaskt"]);
  }));

Deno.test("the current work leaves out weak hits, and puts a MUST-CHECK first", () => {
  const check = {
    type: "must-check",
    content: "Verify the signature of Stripe webhooks in any handler of ours",
  };
  const weak = `${IMAGES}, long after the upload has ended and whether or not an event came`;
  return withLessons([STRIPE, check, weak], async (index) => {
    const work = { inProgress: [], open: [], branch: "stripe-webhooks-arrive-event" };
    assert.deepEqual(contentsOf(await lessonsForWork(index, work, 10)), [check.content, STRIPE]);
  });
});

const numbered = (count) =>
  Array.from({ length: count }, (_, at) => `Note n${at} ${"text ".repeat(20)}`);

Deno.test("an index that is mostly waste is compacted", () =>
  withLessons(numbered(1100), async (_, { write, sync }) => {
    write(STORE, [STRIPE]);
    await sync();
    write(STORE, [STRIPE, IMAGES]);
    const index = await sync();
    assert.deepEqual([index.lengths.length, index.count], [2, 2]);
  }));

Deno.test("a removal or a rotation hides nothing from a hook that has no time to index", () => {
  const all = numbered(12_000);
  return withLessons(all, async (_, { write, sync }) => {
    write(STORE, all.slice(1));
    assert.equal((await sync(0)).count, all.length - 1);
    write(ARCHIVE, all.slice(1, -10));
    write(STORE, all.slice(-10));
    assert.equal((await sync(0)).count, all.length - 1);
  });
});
