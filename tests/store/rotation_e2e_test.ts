import assert from "node:assert/strict";
import { ARCHIVE, JOURNAL, jsonLines, lesson, STORE, test, toLines } from "../support/sandbox.ts";

const OLD = ["Uploads stop at 16 MB", "The cart caches totals", "Webhooks need Node.js"];

/** The first step has just copied the two oldest lessons to the archive. */
function rotationTest(name, body) {
  test(name, (box) => {
    for (const text of OLD) box.hardwon("add", text);
    box.settings({ rotateAbove: 3, rotateOldest: 2 });
    box.commit();
    box.git("branch", "before");
    box.hardwon("add", "Fourth");
    assert.deepEqual({ archive: box.contents(ARCHIVE), active: box.contents() }, {
      archive: OLD.slice(0, 2),
      active: [...OLD, "Fourth"],
    });
    body(box);
  });
}

const MOVE = "git commit -qam copied; hardwon add Fifth";

rotationTest("the active file shrinks once a commit has the archive", (box) => {
  box.sh(MOVE);
  assert.deepEqual({
    archive: box.contents(ARCHIVE),
    active: box.contents(),
    isMarked: box.read(ARCHIVE).includes("rotating"),
  }, {
    archive: OLD.slice(0, 2),
    active: [OLD[2], "Fourth", "Fifth"],
    isMarked: false,
  });
});

const HALVED = {
  "the archive is checked out": `git checkout -q -- ${ARCHIVE}`,
  "a commit leaves the archive out":
    `git commit -qm half ${STORE}; hardwon add Fifth; git reset -q --hard`,
  "the archive is checked out after the move": `${MOVE}; git checkout -q -- ${ARCHIVE}`,
  "the move is committed without the archive":
    `${MOVE}; git commit -qm half ${STORE}; git reset -q --hard`,
  "the first step is reverted after the second":
    `${MOVE}; git commit -qam moved; git revert --no-edit HEAD~1`,
  "the second step is reverted": `${MOVE}; git commit -qam moved; git revert --no-edit HEAD`,
  "the second step is picked without the first":
    `${MOVE}; git commit -qam moved; git checkout -q before; git cherry-pick main`,
  "the store is tidied between the steps": `hardwon tidy; git checkout -q -- ${ARCHIVE}`,
};

for (const [what, line] of Object.entries(HALVED)) {
  rotationTest(`rotated lessons stay in the files where ${what}`, (box) => {
    box.sh(line);
    box.remove(JOURNAL);
    assert.deepEqual(box.recalled().filter((text) => OLD.includes(text)).sort(), OLD.toSorted());
  });
}

rotationTest("a lesson that is forgotten between the steps leaves both files", (box) => {
  box.sh(`hardwon forget ${box.recall("uploads")[0].id}; ${MOVE}`);
  assert.doesNotMatch(box.read(STORE) + box.read(ARCHIVE), /Uploads/);
});

test("a lesson is not taken for an edit of its neighbour", (box) => {
  const [kept, lost] = ["The cart caches totals", "The cart caches taxes"];
  const add = (content) =>
    box.hardwon(
      "import",
      box.write("../lesson.jsonl", toLines([lesson({ content, ts: 1766650000 })])),
    );
  add(kept);
  box.commit();
  add(lost);
  box.git("reset", "--hard");
  assert.deepEqual(box.recalled().sort(), [lost, kept]);
});

rotationTest("review names the copy of a line that was deleted between the two steps", (box) => {
  box.commit();
  box.write(STORE, box.read(STORE).replace(/^.*\n/, ""));
  box.commit();
  const concerns = () => jsonLines(box.hardwon("review", "--json"));
  const [{ kind, command, alternative }] = concerns();
  const settled = [command, alternative].map((settle) => {
    box.sh(`git reset -q --hard; ${settle}`);
    return [concerns().length, box.recalled().includes(OLD[0])];
  });
  assert.deepEqual([kind, settled], ["half-rotated", [[0, false], [0, true]]]);
});
