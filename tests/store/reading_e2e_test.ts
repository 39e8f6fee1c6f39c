import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync, truncateSync, utimesSync } from "node:fs";
import { prompt } from "../support/events.ts";
import { POSTGRES, SHOP, shownIn, STRIPE } from "../support/lessons.ts";
import { ARCHIVE, lesson, STORE, test, toLines } from "../support/sandbox.ts";

const [A, B] = [lesson(POSTGRES, 1_700_000_000), lesson(STRIPE, 1_700_000_060)];
const CLEAN = toLines([A, B]);
const withFields = (fields) => toLines([{ ...A, ...fields }, B]);

const SPELLINGS = {
  "CRLF": CLEAN.replaceAll("\n", "\r\n"),
  "a BOM": `\ufeff${CLEAN}`,
  "blank lines and no last line end": `\n \n${CLEAN.replace("\n", "\n\n").trimEnd()}`,
  "double encoding": toLines([JSON.stringify(JSON.stringify(A)), B]),
  "conflict markers": toLines(["<<<<<<< ours", A, "||||||| base", "=======", B, ">>>>>>> theirs"]),
  "doubled lines": CLEAN + CLEAN,
  "an upper-case type": withFields({ type: "LEARNED" }),
  "missing fields": toLines([{ content: POSTGRES, ts: A.ts }, B]),
  "milliseconds": withFields({ ts: A.ts * 1000 }),
  "seconds as text": withFields({ ts: String(A.ts) }),
  "an ISO date": withFields({ ts: "2023-11-14T23:13:20+01:00" }),
  "a date without a zone": withFields({ ts: "2023-11-14 22:13:20" }),
};

for (const [spelling, text] of Object.entries(SPELLINGS)) {
  test(`a store with ${spelling} reads as a clean one, and is not changed`, (box) => {
    const read = () => box.recall().map(({ id, type, content, ts }) => ({ id, type, content, ts }));
    box.write(STORE, CLEAN);
    const clean = read();
    box.write(STORE, text);
    assert.deepEqual(read(), clean);
    assert.equal(clean.length, 2);
    assert.equal(box.read(STORE), text);
    assert.deepEqual(readdirSync(box.path(".lavra/memory")), ["knowledge.jsonl"]);
  });
}

test("lines that end in CR alone are named by review", (box) => {
  box.write(STORE, CLEAN.replaceAll("\n", "\r"));
  assert.match(box.hardwon("review"), /knowledge.jsonl:1: lines that end in CR alone/);
});

test("an ambiguous date is named by review", (box) => {
  box.write(STORE, withFields({ ts: "01/02/2024" }));
  assert.match(box.hardwon("review"), /knowledge.jsonl:1: ts "01\/02\/2024" has no single reading/);
});

test("unreadable lines are reported, and survive every rewrite with unknown fields", (box) => {
  const deep = `{"content":"deep","x":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  const unreadable = Buffer.concat([Buffer.from(`{torn\n${deep}\n`), Buffer.of(0xe9, 0x0a)]);
  const exact = '{"content":"Exact","serial":12345678901234567890, "z":1.0}';
  box.write(STORE, Buffer.concat([unreadable, Buffer.from(toLines([exact, A, B, B]))]));
  assert.match(box.run("hardwon", ["recall"]).stderr, /3 unreadable lines. See: hardwon review/);
  const { id } = box.recall("exact")[0];
  box.settings({ rotateAbove: 1, rotateOldest: 1 });
  for (const args of [["tidy"], ["forget", id], ["restore", id], ["add", "FACT: New"]]) {
    box.hardwon(...args);
  }
  assert.ok(readFileSync(box.path(STORE)).includes(unreadable));
  assert.ok(box.read(ARCHIVE).includes(exact));
});

test("a store past 256 MB is refused", (box) => {
  truncateSync(box.write(STORE, CLEAN), 256 * 2 ** 20 + 1);
  for (const args of [["recall", "x"], ["add", "FACT: x"]]) {
    assert.match(box.refusal(args), /limit of 256 MB/);
  }
  assert.equal(box.hook("auto-recall", prompt(POSTGRES)).context, "");
  assert.match(box.logged("fault")[0], /limit of 256 MB/);
});

test("a file of more than a million lines is refused", (box) => {
  box.write(STORE, "\n".repeat(1_000_001));
  assert.match(box.refusal(["review"]), /limit of 1,000,000 lines/);
});

test("the index follows an append, an edit of the same size and time, and a removal", (box) => {
  box.seed("Alpha one");
  assert.deepEqual(box.recalled("one"), ["Alpha one"]);
  box.append(STORE, toLines([lesson("Gamma two")]));
  utimesSync(box.path(STORE), 1000, 1000);
  assert.deepEqual(box.recalled("gamma"), ["Gamma two"]);
  utimesSync(box.write(STORE, box.read(STORE).replace("Alpha", "Omega")), 1000, 1000);
  assert.deepEqual([box.recalled("alpha"), box.recalled("omega")], [[], ["Omega one"]]);
  box.remove(STORE);
  assert.deepEqual(box.recalled("omega"), []);
});

test("a damaged index is rebuilt", (box) => {
  box.seed(...SHOP);
  box.recall();
  const index = `../home/.cache/hardwon/${
    readdirSync(`${box.home}/.cache/hardwon`).find((name) => name.endsWith(".sqlite"))
  }`;
  const whole = readFileSync(box.path(index));
  for (const damaged of ["junk", whole.subarray(0, 9000), Buffer.from(whole).fill(7, 4096)]) {
    box.write(index, damaged);
    assert.deepEqual(box.recalled("stripe"), [STRIPE]);
  }
});

test("hooks that start together share one first build", async (box) => {
  box.seed(...SHOP);
  const runs = Array.from({ length: 8 }, (_, at) => {
    const input = box.payload(prompt("Stripe webhooks", { session_id: `s${at}` }));
    return box.start("auto-recall", [], { input }).done;
  });
  for (const { stdout } of await Promise.all(runs)) assert.match(stdout, /arrive twice/);
});

test("a large first build is finished by the hooks that follow", (box) => {
  const filler = Array.from({ length: 40_000 }, (_, at) => lesson(`Note n${at} on m${at % 977}`));
  box.write(STORE, toLines([...filler, B]));
  let shown = [];
  for (let run = 0; run < 20 && shown.length === 0; run++) {
    shown = shownIn(box.hook("auto-recall", prompt("Stripe webhooks")).context);
  }
  assert.deepEqual(shown, [STRIPE]);
});
