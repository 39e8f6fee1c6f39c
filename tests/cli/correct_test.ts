import assert from "node:assert/strict";
import { comment } from "../support/events.ts";
import { POSTGRES, STRIPE } from "../support/lessons.ts";
import { ARCHIVE, jsonLines, lesson, RETIRED, STORE, test, toLines } from "../support/sandbox.ts";

const idOf = (box, query) => box.recall(query)[0].id;

test("a forgotten lesson stays retired when its line returns, until it is restored", (box) => {
  box.seed({ content: STRIPE, reviewer: "x" }, POSTGRES);
  const id = idOf(box, "stripe");
  const before = box.read(STORE);
  box.hardwon("forget", id.slice(0, 5));
  assert.deepEqual(box.recalled(), [POSTGRES]);
  box.hook("memory-capture", comment(`LEARNED: ${STRIPE}`));
  assert.match(box.hardwon("import", box.write("../old.jsonl", before)), /1 retired here/);
  assert.match(box.refusal(["add", `LEARNED: ${STRIPE}`]), /hardwon restore/);
  assert.deepEqual(box.contents(), [POSTGRES]);
  box.append(STORE, before);
  assert.deepEqual(box.recalled(), [POSTGRES]);
  box.hardwon("restore", id);
  assert.equal(box.recall("stripe")[0].reviewer, "x");
});

test("add --replaces supersedes a lesson, and keeps its bead", (box) => {
  box.seed({ content: "Uploads stop at 8 MB", bead: "shop-1" });
  const old = idOf(box, "uploads");
  box.hardwon("add", "--replaces", old, "FACT: Uploads stop at 16 MB");
  const [{ id, content, bead }, ...others] = box.recall("uploads");
  assert.deepEqual([content, bead, others], ["Uploads stop at 16 MB", "shop-1", []]);
  assert.match(box.hardwon("show", old), new RegExp(`retired, replaced by ${id}`));
});

test("forget --purge leaves the text nowhere, and the lesson retired", (box) => {
  box.seed("The zanzibar account is private", POSTGRES);
  const id = idOf(box, "zanzibar");
  const before = box.read(STORE);
  box.hardwon("forget", id);
  assert.match(box.hardwon("forget", "--purge", id), /git history still has/);
  assert.deepEqual(box.filesWith("zanzibar"), []);
  assert.match(box.refusal(["restore", id]), /purged/);
  box.write(STORE, before);
  assert.deepEqual(box.recalled(), [POSTGRES]);
});

test("review lists each concern with a command that settles it", (box) => {
  box.write("old/tax.ts", "x");
  box.commit();
  box.remove("old");
  box.seed(
    "Rates are in old/tax.ts",
    STRIPE,
    `${STRIPE} always`,
    "Log in with password=hunter2-91x",
    `It's the proxy" 2>&1 | tail -1`,
    'Run "make" && echo done',
    { content: "Undated", ts: "01/02/2024" },
    { content: "Odd bead", bead: 'shop-1" &&' },
  );
  box.append(STORE, "{torn\n");
  const review = () => jsonLines(box.hardwon("review", "--json"));
  assert.deepEqual(
    review().map(({ kind }) => kind).sort(),
    [
      "deleted file",
      "near-duplicate",
      "secret",
      "shell residue",
      "shell residue",
      "unclear date",
      "unreadable line",
    ],
  );
  assert.doesNotMatch(box.hardwon("review"), /hunter2/);
  assert.match(box.refusal(["review", "--check"]), /secret, unreadable line/);
  for (const { command } of review()) box.output("sh", ["-c", command]);
  assert.match(box.hardwon("review", "--check"), /^Nothing to review/);
  assert.equal(box.read(".lavra/memory/knowledge.unreadable.txt"), "{torn\n");
  assert.deepEqual(box.recalled("proxy"), ["It's the proxy"]);
});

test("tidy makes the lossless repairs and no others", (box) => {
  const [a, b, c] = ["a", "b", "c"].map((content) => JSON.stringify(lesson(content)));
  const otherBead = JSON.stringify(lesson({ content: "b", bead: "shop-2" }));
  const messy = toLines([a, "<<<<<<< HEAD", b, "=======", b, otherBead, ">>>>>>> x", "{torn"]) +
    JSON.stringify(c);
  box.write(ARCHIVE, toLines([a]));
  box.write(STORE, messy);
  const counts = /2 doubled lines, 3 conflict markers, 1 double-encoded line\./;
  assert.match(box.hardwon("tidy", "--dry-run"), counts);
  assert.equal(box.read(STORE), messy);
  assert.match(box.hardwon("tidy"), counts);
  assert.equal(box.read(STORE), toLines([b, otherBead, "{torn", c]));
  assert.equal(box.hardwon("tidy"), "Nothing to tidy.\n");
  assert.equal(box.has(RETIRED), false);
});

test("a purged lesson is stored again only with --restore", (box) => {
  box.seed(STRIPE);
  box.hardwon("forget", "--purge", idOf(box, "stripe"));
  assert.match(box.refusal(["add", `LEARNED: ${STRIPE}`]), /was purged.*--restore/);
  box.hardwon("add", "--restore", `LEARNED: ${STRIPE}`);
  assert.deepEqual(box.recalled(), [STRIPE]);
});
