import assert from "node:assert/strict";
import { beforeCommand, comment, passed, prompt } from "../support/events.ts";
import { IMAGES, shownIn, STRIPE } from "../support/lessons.ts";
import { ARCHIVE, JOURNAL, RETIRED, STORE, test } from "../support/sandbox.ts";

const ADD = `hardwon add "FACT: ${STRIPE}"`;

/** A committed store with one lesson. */
function shared(box) {
  box.hardwon("add", `FACT: ${IMAGES}`);
  box.write("notes", "base\n");
  box.commit();
}

function asked(box, cwd = ".") {
  const event = prompt("Stripe webhooks arrive twice", {
    cwd: box.path(cwd),
    session_id: crypto.randomUUID(),
  });
  return shownIn(box.hook("auto-recall", event, { cwd }).context);
}

const CONFLICT = `git checkout -qb side; echo a > notes; git commit -qam a
  git checkout -q main; echo b > notes; git commit -qam b`;
const IN_WORKTREE = "git worktree add -q ../feat; cd ../feat";

const ACCIDENTS = {
  "reset --hard": `${ADD}; git reset -q --hard`,
  "restore": `${ADD}; git add -A; git restore -SW .`,
  "a dropped stash": `${ADD}; git add -A; git stash -q; hardwon recall; git stash drop`,

  "a removed worktree": `(${IN_WORKTREE}; ${ADD}); git worktree remove --force ../feat`,
  "a worktree's stash":
    `(${IN_WORKTREE}; ${ADD}; git stash; git stash drop); git worktree remove ../feat`,
  "a deleted branch": `git checkout -qb try; ${ADD}; git checkout -qf main; git branch -D try`,
};

for (const [accident, line] of Object.entries(ACCIDENTS)) {
  test(`after ${accident} a lesson is recalled, named once, and left to restore`, (box) => {
    shared(box);
    box.sh(line);
    assert.deepEqual(asked(box), [STRIPE]);
    const [, restore] = /Stripe.*\n.*(hardwon restore \w{12})\n.*hardwon forget \w{12}\n/.exec(
      box.hardwon("add", "FACT: Next"),
    );
    assert.doesNotMatch(box.hardwon("add", "FACT: Later") + box.git("diff"), /Stripe/);
    box.sh(restore);
    assert.deepEqual(box.contents(), [IMAGES, "Next", "Later", STRIPE]);
  });
}

test("a lesson outlasts the cleaning of a store that was never committed, and its rule does not", (box) => {
  box.sh(`${ADD} --on-command stripe; git clean -fdxq`);
  assert.deepEqual({
    recalled: asked(box),
    block: box.hook("auto-recall", beforeCommand("stripe listen")).block,
  }, { recalled: [STRIPE], block: "" });
  assert.match(box.hook("memory-capture", comment("FACT: Next")).notice, /restore.*forget/);
  assert.deepEqual(box.contents(), ["Next"]);
});

const REVIEWED = `${ADD}; git commit -qam add; git checkout main -- .lavra; git commit -qm review`;
const SQUASHED = "git merge --squash feat; git commit --allow-empty -m squash; git branch -D feat";
const REMOVALS = {
  "forget": `id=$(${ADD}); set -- $id; hardwon forget $2; git reset -q --hard`,
  "a revert": `${ADD}; git commit -qam add; git revert --no-edit HEAD`,
  "a review": `git checkout -qb feat; ${REVIEWED}; git checkout -q main; ${SQUASHED}`,
  "a review in a worktree":
    `(${IN_WORKTREE}; ${REVIEWED}; hardwon recall); git worktree remove ../feat; ${SQUASHED}`,
};

for (const [removal, line] of Object.entries(REMOVALS)) {
  test(`what was removed by ${removal} stays removed`, (box) => {
    shared(box);
    box.sh(line);
    assert.deepEqual(asked(box), []);
    box.hardwon("add", "FACT: Next");
    assert.deepEqual([box.contents(), box.recalled("stripe")], [[IMAGES, "Next"], []]);
  });
}

test("where git gives no answer, a removed lesson is not taken for a discarded one", (box) => {
  shared(box);
  box.sh(REMOVALS["a revert"]);
  box.write("../broken/git", "#!/bin/sh\nexit 1");
  const env = { PATH: `${box.path("../broken")}:${box.bin}` };
  assert.doesNotMatch(box.sh('hardwon add "FACT: Next"; hardwon recall', { env }), /Stripe/);
});

test("an uncommitted lesson is recalled in every worktree, and written into no other", (box) => {
  shared(box);
  const cwd = ".claude/worktrees/feat";
  box.git("worktree", "add", "-q", cwd);
  box.sh(ADD, { cwd });
  box.hardwon("add", "FACT: Next");
  assert.deepEqual([asked(box), box.contents(), box.contents(`${cwd}/${STORE}`)], [[STRIPE], [
    IMAGES,
    "Next",
  ], [IMAGES, STRIPE]]);
  box.sh("git commit -qam add", { cwd });
  assert.deepEqual([asked(box), asked(box, cwd)], [[], [STRIPE]]);
});

test("a worktree whose store is ignored uses the main checkout's", (box) => {
  box.write(".gitignore", ".lavra/\n");
  shared(box);
  box.git("worktree", "add", "-q", "../feat");
  box.write(`../feat/${STORE}`, "");
  box.sh(ADD, { cwd: "../feat" });
  assert.deepEqual(box.contents(), [IMAGES, STRIPE]);
  assert.match(box.run("hardwon", ["doctor"], { cwd: "../feat" }).stdout, /passed over .*feat/);
});

test("a lesson and a retirement wait during a stopped rebase, and block nothing", (box) => {
  shared(box);
  const [{ id }] = box.recall();
  box.sh(`${CONFLICT}; git rebase side || true`);
  assert.match(box.sh(`${ADD}; hardwon forget ${id}`), /waits in the journal/);
  box.sh("git add notes; GIT_EDITOR=true git rebase --continue");
  assert.deepEqual(box.recalled(), [STRIPE]);
  box.hardwon("add", "FACT: Next");
  assert.deepEqual([box.contents(), box.contents(RETIRED)], [[STRIPE, "Next"], [IMAGES]]);
});

test("the hook after a sandboxed add fills the journal, which that could not", (box) => {
  shared(box);
  box.remove(JOURNAL);
  box.write(JOURNAL, "in the way");
  const output = box.sh(ADD);
  box.remove(JOURNAL);
  box.hook("memory-capture", passed(ADD, output));
  box.git("reset", "-q", "--hard");
  assert.deepEqual(asked(box), [STRIPE]);
});

test("rotation waits for the git add that doctor, add and forget give", (box) => {
  box.seed("One", "Two");
  box.settings({ rotateAbove: 2, rotateOldest: 1 });
  box.commit();
  const said = [["doctor"], ["add", "FACT: Three\nFACT: Four"], ["forget", box.recall()[0].id]]
    .map((args) => Object.values(box.run("hardwon", args)).join(""));
  const commands = said.map((text) => /git add .*knowledge.archive.jsonl.*/.exec(text)[0]);
  assert.deepEqual(box.contents(ARCHIVE), []);
  box.sh(
    `${
      commands[1]
    }; hardwon add "FACT: Five"; git commit -qam copied; hardwon add "FACT: Five"; git commit -qam moved; git clone -q . ../clone`,
  );
  assert.deepEqual([STORE, ARCHIVE, RETIRED].map((file) => box.stored(`../clone/${file}`).length), [
    2,
    2,
    1,
  ]);
});

test("a purge reaches the journal and every worktree's index", (box) => {
  shared(box);
  box.sh(`${ADD} --always; ${IN_WORKTREE}; hardwon recall; hardwon rules`);
  box.hardwon("forget", "--purge", box.recall("stripe")[0].id);
  assert.deepEqual(box.filesWith("deduplicate"), []);
});

test("review and tidy deal with purged text that a merge brought back", (box) => {
  box.sh(`${ADD}; git add -A; git commit -qm add; git checkout -qb side; hardwon add "FACT: Next"
    git commit -qam next; git checkout -q main`);
  box.sh(
    `hardwon forget --purge ${
      box.recall()[0].id
    }; git commit -qam purge; git config --unset merge.union.driver; git merge --no-edit side`,
  );
  assert.deepEqual(box.recalled(), ["Next"]);
  assert.match(box.refusal(["review", "--check"]), /purged text/);
  box.hardwon("tidy");
  assert.deepEqual([box.contents(), box.filesWith("deduplicate")], [["Next"], []]);
});
