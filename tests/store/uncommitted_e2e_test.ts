// Text that no commit has enters no tracked file through edit or forget.

import assert from "node:assert/strict";
import { idFor, inBothLayouts } from "../support/layouts.ts";
import { JOURNAL, jsonLines } from "../support/sandbox.ts";

const SECRET = "The staging login is zanzibarquokka";
const ID = idFor(SECRET);
const inWorkTree = (box) => box.filesWith("zanzibarquokka", box.path(".lavra"));

for (const step of [["forget", ID], ["edit", ID, "The staging login is in the vault"]]) {
  inBothLayouts(`${step[0]} before any commit leaves no text, and restore still works`, (box) => {
    box.hardwon("add", SECRET, "--on-command", "ssh staging");
    box.hardwon(...step);
    box.commit();
    assert.deepEqual([inWorkTree(box), box.recalled()], [[], step.slice(2)]);
    assert.match(box.hardwon("review", "--check"), /^Nothing/);
    box.git("clone", "-q", ".", "../clone");
    assert.match(
      box.refusal(["restore", ID], { cwd: "../clone" }),
      /before any commit had it.*add --restore/,
    );

    box.hardwon("restore", ID);
    assert.match(box.hardwon("rules"), /zanzibarquokka/);
    box.hardwon("forget", ID);
    assert.deepEqual(inWorkTree(box), []);
  });

  inBothLayouts(`${step[0]} of a lesson in another worktree holds after both are merged`, (box) => {
    box.sh(`git worktree add -q ../side; cd ../side; hardwon add "${SECRET}"`);
    box.hardwon(...step);
    assert.deepEqual(inWorkTree(box), []);
    box.commit();
    box.sh("(cd ../side; git add -A; git commit -qm add); git merge -q --no-edit side");
    assert.deepEqual(box.recalled(), step.slice(2));
  });
}

inBothLayouts("a teammate's equal lesson is not purged, and review offers to restore it", (box) => {
  const cwd = "../clone";
  box.git("clone", "-q", ".", cwd);
  box.sh(`hardwon add "${SECRET}"; hardwon forget ${ID}; git add -A; git commit -qm mine`);
  box.sh(
    `hardwon add "${SECRET}"; git add -A; git commit -qm theirs; git pull -q --no-rebase --no-edit
    rm -r .git/hardwon; hardwon tidy`,
    { cwd },
  );
  const [{ alternative }] = jsonLines(box.output("hardwon", ["review", "--json"], { cwd }));
  assert.match(box.sh(`${alternative}; hardwon recall`, { cwd }), /zanzibarquokka/);
});

inBothLayouts("a committed lesson's record keeps its text, for every clone", (box) => {
  box.sh(
    `hardwon add "${SECRET}"; git add -A; git commit -qm add; hardwon forget ${ID}; git commit -qam forget`,
  );
  box.git("clone", "-q", ".", "../clone");
  assert.match(
    box.sh(`hardwon restore ${ID}; hardwon recall`, { cwd: "../clone" }),
    /zanzibarquokka/,
  );
});

inBothLayouts("a forget that waited during a merge withholds the text too", (box) => {
  box.hardwon("add", SECRET);
  box.write(".git/MERGE_HEAD", box.git("rev-parse", "HEAD"));
  box.hardwon("forget", ID);
  box.remove(".git/MERGE_HEAD");
  box.hardwon("tidy");
  assert.deepEqual([inWorkTree(box), box.recalled()], [[], []]);
});

inBothLayouts("without a journal, forget says that the text is not kept", (box) => {
  box.write(JOURNAL, "");
  box.hardwon("add", SECRET);
  assert.match(box.run("hardwon", ["forget", ID]).stderr, /its text is not kept/);
  assert.deepEqual(inWorkTree(box), []);
});
