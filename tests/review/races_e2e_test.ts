// Two changes to one lesson conflict, or review names them.

import assert from "node:assert/strict";
import { idFor, inBothLayouts } from "../support/layouts.ts";
import { WIPES } from "../support/lessons.ts";
import { jsonLines, lesson, STORE, test, toLines } from "../support/sandbox.ts";

const ID = idFor(WIPES);
const FORGET = `hardwon forget ${ID}`;
const EDIT = `hardwon edit ${ID} "It wipes all fixtures"`;
const RACES = {
  "a forget and an edit": [FORGET, EDIT],
  "a forget and a changed rule": [FORGET, `hardwon rules ${ID} --level deny`],
  "two changes to a rule": [
    `hardwon rules ${ID} --unless "make wipe check"`,
    `hardwon rules ${ID} --level deny`,
  ],
  "a rule taken off and made firm": [
    `hardwon rules ${ID} --off`,
    `hardwon rules ${ID} --level deny`,
  ],
  "two edits": [`hardwon edit ${ID} "Ask before the fixtures go"`, EDIT],
  "a purge and an edit": [`hardwon forget --purge ${ID}`, EDIT],
};

for (const [race, [ours, theirs]] of Object.entries(RACES)) {
  inBothLayouts(`${race} are not settled in silence`, (box, isFilePerLesson) => {
    box.hardwon("add", WIPES, "--on-command", "make wipe");
    box.commit();
    box.sh(
      `git checkout -qb side; ${theirs}; git commit -qam theirs; git checkout -q main; ${ours}; git commit -qam ours`,
    );
    assert.equal(box.run("git", ["merge", "--no-edit", "side"]).code, Number(isFilePerLesson));
    if (isFilePerLesson) return;

    box.hardwon("tidy");
    box.commit();
    const concerns = () => jsonLines(box.hardwon("review", "--json"));
    const [{ command, alternative }, ...others] = concerns();
    assert.deepEqual(others, []);
    assert.equal(box.run("hardwon", ["review", "--check"]).code, Number(race.includes("purge")));
    const outcomes = [command, alternative].map((settle) => {
      box.sh(`git reset -q --hard; ${settle}`);
      assert.deepEqual(concerns(), [], settle);
      return box.hardwon("rules");
    });
    assert.notEqual(outcomes[0], outcomes[1]);
  });
}

test("tidy leaves a conflict of jj alone, and says why", (box) => {
  const [a, b, c] = ["A", "B", "C"].map((text) => JSON.stringify(lesson(text)));
  const conflict = toLines([
    a,
    "<<<<<<< Conflict 1 of 1",
    "%%%%%%% Changes from base to side #1",
    `+${b}`,
    "+++++++ Contents of side #2",
    c,
    ">>>>>>> Conflict 1 of 1 ends",
  ]);
  box.write(STORE, conflict);
  assert.match(box.hardwon("tidy", "--set-aside"), /Left knowledge.jsonl alone/);
  assert.match(box.run("hardwon", ["review", "--check"]).stdout, /a conflict that jj left/);
  assert.equal(box.read(STORE), conflict);
});
