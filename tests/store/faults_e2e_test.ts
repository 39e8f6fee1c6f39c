import assert from "node:assert/strict";
import { idFor } from "../support/layouts.ts";
import { STRIPE } from "../support/lessons.ts";
import {
  ARCHIVE,
  findTool,
  IS_THOROUGH,
  JOURNAL,
  lesson,
  STORE,
  test,
  toLines,
} from "../support/sandbox.ts";

const STRACE = findTool("strace");
const OLD = ["Archived", "One", "Two", "Three"];
const FILES = [
  "",
  "knowledge.jsonl",
  "knowledge.archive.jsonl",
  "hardwon.lock",
  "hardwon.lock.draft",
];

/** Adds a lesson that makes the store rotate, with strace watching the store's files. */
function addUnderTrace(box, ...options) {
  for (const folder of [".lavra/memory", JOURNAL]) box.remove(folder);
  box.write(ARCHIVE, toLines([lesson(OLD[0])]));
  box.seed(...OLD.slice(1));
  const watched = FILES.flatMap((name) => ["-P", box.path(`.lavra/memory/${name}`)]);
  const wrapper = [STRACE, "-qq", "-o", box.path("../trace"), ...watched, ...options];
  return box.run("hardwon", ["add", "LEARNED: New"], { wrapper });
}

/** Each system call on those files, as its name and its number among those of that name. */
function fileOperations(box) {
  addUnderTrace(box);
  const names = [...box.read("../trace").matchAll(/^(\w+)\(/gm)].map(([, name]) => name);
  return names.map((name, at) => [name, names.slice(0, at + 1).filter((n) => n === name).length]);
}

const FAULTS = {
  // A look at a file changes nothing, and how many there are depends on the caches.
  "a kill": [
    "signal=KILL",
    IS_THOROUGH ? /^(?!.*stat|access)/ : /write|sync|rename/,
    /killed by SIGKILL/,
  ],
  "a full disk": ["error=ENOSPC", /open|write|sync|rename|mkdir|chmod/, /INJECTED/],
};

for (const [name, [fault, applies, sign]] of Object.entries(FAULTS)) {
  test(`${name} at any file operation of an append and a rotation loses nothing`, (box) => {
    box.settings({ rotateAbove: 3, rotateOldest: 2 });
    const operations = fileOperations(box).filter(([call]) => applies.test(call));
    assert.ok(operations.some(([call]) => call.startsWith("rename")), "the store rotated");
    for (const [call, number] of operations) {
      const where = `${call} number ${number}`;
      const { code } = addUnderTrace(box, "-e", `inject=${call}:${fault}:when=${number}`);
      assert.match(box.read("../trace"), sign, where);
      const found = box.recalled().filter((text) => code === 0 || text !== "New");
      assert.deepEqual(found.sort(), [...OLD, ...code === 0 ? ["New"] : []].sort(), where);
      // The next writer gets the lock, and leaves each lesson on one whole line.
      box.hardwon("add", "LEARNED: New\nLEARNED: Next");
      const lines = [...box.contents(ARCHIVE), ...box.contents(STORE)];
      assert.deepEqual(lines, [...OLD, "New", "Next"], where);
    }
  }, { skip: !STRACE });
}

for (const [call, file] of [["fsync", ARCHIVE], ["rename", ".lavra/memory/hardwon.lock.draft"]]) {
  test(`git may put the archive back while a rotation waits at its ${call}`, (box) => {
    box.settings({ rotateAbove: 3, rotateOldest: 2 });
    box.write(ARCHIVE, toLines([lesson(OLD[0])]));
    box.seed(...OLD.slice(1));
    box.commit();
    // The second step is the one that renames.
    if (call === "rename") box.sh("hardwon add New; git commit -qam copied");
    box.sh(`PATH=$PATH:/usr/bin:/bin
      ${STRACE} -qq -o ../trace -P "$PWD/${file}" -e inject=${call}:delay_enter=1s hardwon add New 2>&1 &
      until grep -q One ${ARCHIVE} || ! kill -0 $!; do sleep 0.01; done
      sleep 0.3; git checkout -q -- ${ARCHIVE}; wait`);
    assert.match(box.read("../trace"), /DELAYED/);
    assert.deepEqual(box.recalled().sort(), [...OLD, "New"].sort());
  }, { skip: !STRACE });
}

test("a write that the disk takes only part of is taken back", (box) => {
  box.hardwon("add", "FACT: Old");
  const before = box.read(STORE);
  const line = `trap '' XFSZ; ulimit -f 1; hardwon add "FACT: ${"x ".repeat(2000)}"`;
  assert.match(box.run("bash", ["-c", line]).stderr, /EFBIG/);
  assert.equal(box.read(STORE), before);
});

test("forget says truly how far it got on a full disk", (box) => {
  box.seed(STRIPE, "x ".repeat(4000));
  const [{ id }] = box.recall("stripe");
  const { code, stdout, stderr } = box.run("bash", [
    "-c",
    `trap '' XFSZ; ulimit -f 4; hardwon forget ${id}`,
  ]);
  assert.match(`${code} ${stdout}${stderr}`, /^0 Retired [^]*its text is still in the store/);
  assert.deepEqual(box.recalled("stripe"), []);
});

test("a kill at any write of an edit leaves a lesson's own file whole", (box) => {
  box.hardwon("init", "--file-per-lesson");
  box.hardwon("add", "Old", "--on-command", "wipe");
  box.commit();
  let kills = 0;
  for (const call of ["fsync", "rename", "unlink"]) {
    for (let number = 1, code = 1; code !== 0; number++) {
      box.sh(`git checkout -q .; git clean -fdq; rm -rf ${JOURNAL}`);
      const wrapper = [
        STRACE,
        "-qq",
        "-o",
        box.path("../trace"),
        "-e",
        `inject=${call}:signal=KILL:when=${number}`,
      ];
      ({ code } = box.run("hardwon", ["edit", idFor("Old"), "New"], { wrapper }));
      kills += Number(code !== 0);
      assert.match(
        box.hardwon("rules", "--try", "wipe"),
        code === 0 ? /^[^\n]*New\n[^\n]*\n$/ : /Old|New/,
        `${call} ${number}`,
      );
    }
  }
  assert.ok(kills > 8, `${kills}`);
}, { skip: !STRACE });
