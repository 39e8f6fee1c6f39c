import assert from "node:assert/strict";
import { ARCHIVE, lesson, SAFETY_COPY, STORE, test, toLines } from "../support/sandbox.ts";

const [OLDEST, SECOND, ...NEWER] = [
  "Uploads stop at 16 MB",
  "The cart caches totals",
  "Webhooks need Node.js",
  "Prices are in cents",
  "Tests need Redis",
];

/** The two oldest lessons are committed, and have just been rotated. */
function rotationTest(name, body) {
  test(name, (box) => {
    box.allow("sed");
    for (const text of [OLDEST, SECOND, NEWER[0]]) box.hardwon("add", text);
    box.commit();
    box.settings({ rotateAbove: 3, rotateOldest: 2 });
    box.hardwon("add", NEWER[1]);
    box.settings({});
    assert.match(box.read(ARCHIVE), /Uploads[^]*cart/);
    body(box);
  });
}

function assertShared(box, texts) {
  box.hardwon("add", NEWER[2]);
  box.commit();
  box.remove(SAFETY_COPY);
  box.remove("../home/.cache");
  assert.deepEqual(box.recalled().sort(), texts.toSorted());
}

const HALF = `git commit -qm half ${STORE}`;
const HALVED = {
  "the archive is checked out": `git checkout -q -- ${ARCHIVE}`,
  "the archive is committed later": HALF,
  "the archive is left out of a commit, and reset": `${HALF}; git reset -q --hard`,
  "it is reset again once it was put back":
    `${HALF}; git reset -q --hard; hardwon tidy; git reset -q --hard`,
};

for (const [what, line] of Object.entries(HALVED)) {
  rotationTest(`rotated lessons last where ${what}`, (box) => {
    box.sh(line);
    assert.deepEqual(box.recalled().sort(), [OLDEST, SECOND, NEWER[0], NEWER[1]].sort());
    assertShared(box, [OLDEST, SECOND, ...NEWER]);
  });
}

const deleting = (pattern, file) =>
  `sed -i.bak -E '/${pattern}/d' ${file}; rm ${file}.bak; git commit -qam prune`;
const PRUNED = {
  "from the archive": [deleting("Uploads", ARCHIVE), [SECOND]],
  "after the rotation was reset": [`git reset -q --hard; ${deleting("Uploads", STORE)}`, [SECOND]],
  "with all others, after the rotation was committed": [
    `git commit -qam rotate; ${deleting("Uploads|cart", ARCHIVE)}`,
    [],
  ],
};

for (const [how, [line, left]] of Object.entries(PRUNED)) {
  rotationTest(`a rotated lesson that a person deletes ${how} stays gone`, (box) => {
    box.sh(line);
    assertShared(box, [...left, ...NEWER]);
  });
}

test("a lesson is not taken for an edit of its neighbour, whose double a commit removed", (box) => {
  const [kept, lost] = ["The cart caches totals", "The cart caches taxes"];
  const drafts = [kept, lost].map((content) => lesson({ content, ts: 1766650000 }));
  const add = (draft) => box.hardwon("import", box.write("../lesson.jsonl", toLines([draft])));
  box.hardwon("init");
  add(drafts[0]);
  box.sh(`cat ${STORE} >> ${ARCHIVE}`);
  box.commit();
  box.write(STORE, "");
  box.commit();
  add(drafts[1]);
  box.git("reset", "--hard");
  assert.deepEqual(box.recalled().sort(), [lost, kept]);
});
