import assert from "node:assert/strict";
import { bead, useBeads } from "../support/fake_bd.ts";
import { POSTGRES, SHOP, STRIPE } from "../support/lessons.ts";
import { ARCHIVE, lesson, STORE, test, toLines } from "../support/sandbox.ts";

const idOf = (box, query) => box.recall(query)[0].id;

test("recall --ids adds the id to piped output", (box) => {
  box.seed(STRIPE);
  assert.equal(
    box.hardwon("recall", "--ids"),
    `${box.hardwon("recall").slice(0, -1)} | id: ${idOf(box, "stripe")}\n`,
  );
});

const SEARCHES = [
  ["stems", "migrating", POSTGRES],
  ["a typo", "postgers", POSTGRES],
  ["two typos in a long word", "dedublicade", STRIPE],
  ["accents", "resume", "Le résumé est tronqué"],
  ["accents in the query", "façade", "The facade hides the queue"],
  ["camelCase parts", "basket", "Call resetBasketTotal between tests"],
  ["snake_case parts", "timeout", POSTGRES],
  ["an identifier in another style", "lockTimeout", POSTGRES],
  ["paths", "billing/tax.ts", "Rates live in src/billing/tax.ts"],
  ["Chinese", "迁移", "数据库迁移必须先备份"],
  ["one Chinese character", "锁", "表锁定会阻塞结账"],
  ["Japanese", "キャッシュ", "商品画像のキャッシュは一時間です"],
  ["Korean", "결제", "결제는 두 번 호출됩니다"],
  ["query syntax", '"stripe" AND -(webhooks*', STRIPE],
];

for (const [what, query, wanted] of SEARCHES) {
  test(`search handles ${what}`, (box) => {
    box.seed(...SHOP, ...SEARCHES.map(([, , content]) => content));
    assert.equal(box.recalled("--", query)[0], wanted);
  });
}

test("piped output is Lavra's two lines, unshortened and without escape codes", (box) => {
  const content = `Stripe ${"retries ".repeat(500)}end`;
  box.seed({ content: `${content}\x1b\x07`, type: "fact", bead: "shop-1", tags: ["fact", "api"] });
  assert.equal(box.hardwon("recall", "stripe"), `[FACT] ${content}\n  bead: shop-1 | fact, api\n`);
});

test("--json gives the id and every stored field", (box) => {
  const stored = lesson({ content: "Astro 5 uses id not slug", reviewer: { stars: 3 } });
  box.seed(stored);
  assert.deepEqual(box.recall("astro"), [{ id: "bbb5217bcc23", ...stored }]);
});

test("finding nothing is exit 0", (box) => {
  assert.equal(box.hardwon("recall", "kubernetes"), "");
  box.seed(...SHOP);
  assert.equal(box.hardwon("recall", "kubernetes"), "");
});

test("the archive is searched, and Lavra's flags filter", (box) => {
  box.write(ARCHIVE, toLines([lesson({ content: "Cache one", bead: "shop-e.1" }, 1000)]));
  box.seed(
    { content: "Cache two", type: "decision", bead: "shop-x" },
    { content: "Cache three", bead: "shop-e2" },
  );
  assert.equal(box.recalled("cache", "--all").length, 3);
  assert.equal(box.recalled("cache", "--limit", "2").length, 2);
  assert.deepEqual(box.recalled("cache", "--type", "DECISION"), ["Cache two"]);
  assert.deepEqual(box.recalled("--recent", "2"), ["Cache three", "Cache two"]);
  assert.deepEqual(box.recalled("shop-x"), ["Cache two"]);
  assert.deepEqual(box.recalled("--topic", "shop-e"), ["Cache one"]);
  useBeads(box, { list: [bead("shop-x", "A child")] });
  assert.deepEqual(box.recalled("--topic", "shop-e"), ["Cache two", "Cache one"]);
});

test("--stats draws bars by type, tag and month", (box) => {
  box.seed({ content: "a", tags: ["api"] }, "b", { content: "c", type: "fact" });
  const stats = box.hardwon("recall", "--stats");
  assert.match(stats, /By type:\n +learned +2 █{30}\n +fact +1 █{15}\n/);
  assert.match(stats, /Top tags:\n +api +1 █+\n\nBy month:\n +2023-11 +3 █+\n$/);
});

test("show prints a whole lesson by a unique prefix of its id", (box) => {
  box.seed(...Array.from({ length: 40 }, (_, at) => `Lesson ${at} ${"x ".repeat(900)}end`));
  const ids = box.recall("--limit", "40").map(({ id }) => id);
  assert.match(box.hardwon("show", ids[0].slice(0, 6)), /^\[LEARNED\] Lesson 39 (x ){900}end\n/);
  const shared = ids.map((id) => id[0]).find((digit, at, all) => all.indexOf(digit) !== at);
  assert.match(box.refusal(["show", shared]), /Give more of the id/);
  assert.match(box.refusal(["show", "zz"]), /no lesson has the id "zz"/);
});

test("a project is found from a subfolder, and by CLAUDE_PROJECT_DIR", (box) => {
  box.seed(STRIPE);
  box.write("src/deep/file", "");
  const elsewhere = { cwd: box.home, env: { CLAUDE_PROJECT_DIR: box.project } };
  for (const options of [{ cwd: "src/deep" }, elsewhere]) {
    assert.match(box.output("hardwon", ["recall", "stripe"], options), /arrive twice/);
  }
  assert.equal(box.has(`src/deep/${STORE}`), false);
});

test("a prefix in capitals filters by type", (box) => {
  box.seed(
    "Rails must check its routes",
    { type: "must-check", content: "Rails needs a restart" },
    { type: "must-check", content: "Vite too" },
  );
  assert.deepEqual(box.recalled("MUST-CHECK Rails"), ["Rails needs a restart"]);
  assert.equal(box.recalled("MUST-CHECK").length, 2);
});
