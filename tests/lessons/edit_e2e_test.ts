import assert from "node:assert/strict";
import { comment } from "../support/events.ts";
import { IMAGES, POSTGRES, ruled, STRIPE } from "../support/lessons.ts";
import { STORE, test } from "../support/sandbox.ts";

const idOf = (box, query) => box.recall(query)[0].id;

test("edit replaces a text, in the editor or as given, and keeps its bead and rules", (box) => {
  box.seed({ ...ruled("Uploads stop at 8 MB", "command", "curl"), type: "fact", bead: "shop-1" });
  box.hardwon("edit", idOf(box, "uploads"), "Uploads stop at 16 MB");
  const edit = (script) => {
    const env = { EDITOR: `${box.write("../editor", `#!/bin/sh\n${script}`)} --wait` };
    return box.run("hardwon", ["edit", idOf(box, "uploads")], { env });
  };
  assert.match(edit("true").stdout, /Nothing was changed/);
  assert.deepEqual([edit(': > "$2"').code, edit("exit 1").code], [1, 1]);
  edit('echo "by the proxy" >> "$2"');
  assert.deepEqual(box.recall().map(({ type, content, bead }) => [type, content, bead]), [[
    "fact",
    "Uploads stop at 16 MB\nby the proxy",
    "shop-1",
  ]]);
  assert.match(box.hardwon("rules", "--try", "curl x"), /by the proxy/);
});

test("forget takes several ids, and none if one is wrong", (box) => {
  box.seed(STRIPE, IMAGES, POSTGRES);
  const ids = [idOf(box, "stripe"), idOf(box, "thumbnails")];
  box.refusal(["forget", ...ids, "zz"]);
  assert.equal(box.recall().length, 3);
  box.hardwon("forget", ...ids);
  assert.deepEqual(box.recalled(), [POSTGRES]);
});

test("add names a near-twin, with the command that replaces it", (box) => {
  box.seed("Uploads stop at 8 MB");
  assert.doesNotMatch(box.hardwon("add", `FACT: ${STRIPE}`), /much like/);
  box.sh(/run: (.*)/.exec(box.hardwon("add", "FACT: Uploads stop at 16 MB"))[1]);
  assert.deepEqual(box.recalled("uploads"), ["Uploads stop at 16 MB"]);
});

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

test("a purged lesson is stored again only with --restore", (box) => {
  box.seed(STRIPE);
  box.hardwon("forget", "--purge", idOf(box, "stripe"));
  assert.match(box.refusal(["add", `LEARNED: ${STRIPE}`]), /was purged.*--restore/);
  box.hardwon("add", "--restore", `LEARNED: ${STRIPE}`);
  assert.deepEqual(box.recalled(), [STRIPE]);
});
