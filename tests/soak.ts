// Usage: soak.ts [--file-per-lesson].
// 16 writers store 10,000 lessons while some are killed, and two readers recall all the while.
// Then, in a new project, more are stored while git stashes, resets and commits.
import assert from "node:assert/strict";
import { lessonId } from "../lib/lesson/identity.ts";
import { comment } from "./support/events.ts";
import { LESSONS as LESSONS_FOLDER } from "./support/layouts.ts";
import { JOURNAL, jsonLines, Sandbox, STORE } from "./support/sandbox.ts";

const WRITERS = 16;
const LESSONS = 10_000;
const RACED = 1500;
const TENDED = 200;
const KILLED_SHARE = 0.1;
const [LAYOUT = "--no-file-per-lesson"] = Deno.args;

let box = new Sandbox();
box.hardwon("init", LAYOUT);
const acknowledged = [];
let next = 0;
let kills = 0;
let recalls = 0;
let usualMs = 100;
let isWriting = true;

function startWriter(text, number) {
  if (number % 2) return box.start("hardwon", ["add", `FACT: ${text}`]);
  return box.start("memory-capture", [], { input: box.payload(comment(`FACT: ${text}`)) });
}

/** A lesson is acknowledged by exit 0 with no complaint. A killed writer's is given again. */
async function write(number) {
  const text = `Lesson ${number} of the soak`;
  for (;;) {
    const started = Date.now();
    const { child, done } = startWriter(text, number);
    const timer = Math.random() < KILLED_SHARE &&
      setTimeout(() => child.kill("SIGKILL"), Math.random() * usualMs);
    const { code, signal, stdout, stderr } = await done;
    clearTimeout(timer);
    if (!signal) {
      assert.ok(
        code === 0 && !/not (?:have been )?stored|keeps failing/.test(stdout),
        stdout + stderr,
      );
      usualMs += (Date.now() - started - usualMs) / 20;
      return acknowledged.push(text);
    }
    kills++;
  }
}

async function assertAllRecalled() {
  const expected = [...acknowledged];
  const { code, stdout, stderr } = await box.start("hardwon", [
    "recall",
    "--json",
    "--limit",
    "99999",
  ]).done;
  assert.equal(code, 0, stderr);
  const shown = jsonLines(stdout).map(({ content }) => content);
  const distinct = new Set(shown);
  assert.equal(shown.length, distinct.size, "a lesson was shown twice");
  assert.deepEqual(expected.filter((text) => !distinct.has(text)), [], "lessons are missing");
  recalls++;
}

const readers = Promise.all([1, 2].map(async () => {
  while (isWriting) await assertAllRecalled();
}));
await Promise.all(Array.from({ length: WRITERS }, async () => {
  while (next < LESSONS) if (await write(next++) % 1000 === 0) console.log(acknowledged.length);
}));
isWriting = false;
await readers;
await assertAllRecalled();

console.log(`${acknowledged.length} acknowledged by ${WRITERS} writers`);

// Every write below rotates, and a rotation reads the whole store.
box[Symbol.dispose]();
box = new Sandbox();
box.hardwon("init", LAYOUT);
acknowledged.length = 0;

const GIT_WORK = [
  "git stash -qu; git stash clear",
  "git reset -q --hard; git clean -fdq",
  "git add -A; git commit -qm work",
];
let gitRuns = 0;
box.settings({ rotateAbove: 6, rotateOldest: 2 });
box.commit();
await Promise.all([
  (async () => {
    while (next < LESSONS + RACED) {
      await box.start("sh", ["-c", GIT_WORK[gitRuns++ % GIT_WORK.length]]).done;
    }
  })(),
  ...[1, 2].map(async () => {
    while (next < LESSONS + RACED) await write(next++);
  }),
]);
await assertAllRecalled();
const discarded = jsonLines(box.hardwon("review", "--json")).filter(({ kind }) =>
  kind === "discarded"
);
if (discarded.length > 0) box.hardwon("restore", ...discarded.map(({ id }) => id));

// Then a person edits by hand, reverts, purges and adds rules, between the writers.
box.settings({});
const removed = [];
const ruled = [];
const idOf = (content) => lessonId({ type: "fact", content });
const TENDING = {
  edit(text) {
    const file = box.has(LESSONS_FOLDER) ? `${LESSONS_FOLDER}/${idOf(text)}.jsonl` : STORE;
    box.write(file, box.read(file).replace(`"${text}"`, `"${text}, edited"`));
    box.commit();
    acknowledged.splice(acknowledged.indexOf(text), 1, `${text}, edited`);
  },
  revert: () => box.sh("git add -A; git commit -qm add; git revert --no-edit HEAD"),
  purge: (text) => box.sh(`git add -A; git commit -qm add; hardwon forget --purge ${idOf(text)}`),
  rule: (text) => box.sh(`hardwon rules ${idOf(text)} --on-command wipe`),
};
for (let round = 0; round < TENDED; round++) {
  await Promise.all([1, 2, 3, 4].map(() => write(next++)));
  box.commit();
  await write(next++);
  const text = acknowledged.at(-1);
  const [action, tend] = Object.entries(TENDING)[round % 4];
  tend(text);
  (action === "rule" ? ruled : removed).push(text);
  if (action === "revert" || action === "purge") acknowledged.pop();
}
await write(next++);
box.commit();
const live = new Set(box.recalled("--limit", "99999"));
assert.deepEqual(removed.filter((text) => live.has(text)), [], "removed lessons are back");
assert.deepEqual(
  jsonLines(box.hardwon("rules", "--json")).map(({ content }) => content).sort(),
  ruled.sort(),
);
box.remove(JOURNAL);
box.remove("../home/.cache");
await assertAllRecalled();
box[Symbol.dispose]();
console.log(
  `${acknowledged.length} acknowledged beside git, ${kills} kills, ${recalls} recalls, ` +
    `${gitRuns} runs of git, ${removed.length} removed: none lost, none back, none shown twice`,
);
