import assert from "node:assert/strict";
import { beforeCommand, sessionStart } from "../support/events.ts";
import { IMAGES, STRIPE } from "../support/lessons.ts";
import { JOURNAL, lesson, STORE, test, toLines } from "../support/sandbox.ts";

const ADD = `hardwon add "FACT: ${STRIPE}"`;
const idOf = (box, query) => box.recall(query)[0].id;
const stops = (box, command) =>
  box.hook("auto-recall", beforeCommand(command, { session_id: crypto.randomUUID() })).block !== "";

function gitTest(name, body) {
  test(name, (box) => {
    box.allow("sed");
    box.hardwon("add", `FACT: ${IMAGES}`);
    box.write("notes", "base\n");
    box.commit();
    return body(box);
  });
}

const SCRUB = `sed -i.bak 's/quince quince/the usual/' ${STORE}; rm ${STORE}.bak`;
const GC = "git reflog expire --expire=now --all; git gc -q --prune=now";
const SCRUBS = [
  SCRUB,
  `${SCRUB}; git commit -qam add`,
  `git commit -qam add; hardwon recall; ${SCRUB}; git commit -qa --amend -m add; ${GC}`,
];

for (const line of SCRUBS) {
  gitTest(
    `a line that was edited by hand is not put back: ${line.replace(SCRUB, "edit")}`,
    (box) => {
      box.sh(
        `hardwon add "FACT: The staging login for the whole of the quality team is as follows, quince quince"; ${line}`,
      );
      assert.doesNotMatch(
        box.hardwon("add", "FACT: Next") + box.hardwon("review"),
        /quince|restore/,
      );
      assert.deepEqual([box.contents().length, box.filesWith("quince", box.path(JOURNAL))], [
        3,
        [],
      ]);
    },
  );
}

const KEPT = {
  "the revert of its revert":
    "git revert --no-edit HEAD; hardwon recall; git revert --no-edit HEAD",
  "tidying its double away":
    `cat ${STORE} ${STORE} > ../twice; cat ../twice > ${STORE}; git commit -qam twice; hardwon tidy; git commit -qam tidy`,
  "untracking the store for a while":
    'git rm -rq --cached .lavra; git commit -qm out; hardwon add "FACT: More"; git add -A; git commit -qm in',
  "a look at a branch that reverted it":
    "git checkout -qb side; git revert --no-edit HEAD; hardwon recall; git checkout -q main",
};

for (const [what, line] of Object.entries(KEPT)) {
  gitTest(`a lesson is live after ${what}`, (box) => {
    box.sh(`${ADD}; git commit -qam add; ${line}; hardwon add "FACT: Next"`);
    assert.deepEqual(box.recalled("stripe"), [STRIPE]);
  });
}

gitTest("an import of 1,001 lessons survives a reset", (box) => {
  box.hardwon(
    "import",
    box.write(
      "../in.jsonl",
      toLines(Array.from({ length: 1001 }, (_, at) => lesson(`Number${at}`))),
    ),
  );
  box.git("reset", "-q", "--hard");
  assert.equal(box.recall("--limit", "2000").length, 1002);
});

gitTest("a lesson waits for a stash that holds the store, but not for a forgotten one", (box) => {
  box.sh(`${ADD}; echo code > notes; git stash -q`);
  assert.match(box.hardwon("add", "FACT: It was red before"), /a stash, this waits/);
  box.sh("git stash pop; hardwon tidy");
  assert.deepEqual([box.read("notes"), box.contents().length], ["code\n", 3]);
  box.sh("GIT_COMMITTER_DATE=2020-01-01T00:00:00 git stash -q");
  assert.doesNotMatch(box.hardwon("add", "FACT: Much later"), /waits/);
});

gitTest("an edit decides on what it finds once the editor has closed", (box) => {
  const id = idOf(box, "thumbnails");
  const editing = (meanwhile) => ({
    env: { EDITOR: box.write("../editor", `#!/bin/sh\n${meanwhile}\necho again >> "$1"`) },
  });
  box.output("hardwon", ["edit", id], editing(`hardwon rules ${id} --on-command resize`));
  assert.equal(stops(box, "resize"), true);
  const next = idOf(box, "thumbnails");
  assert.match(box.refusal(["edit", next], editing(`hardwon forget --purge ${next}`)), /purged/);
  assert.deepEqual(box.filesWith("lazily", box.path(".lavra")), []);
});

gitTest("a purge waits during a stopped rebase", (box) => {
  box.sh(
    `git checkout -qb side; echo a > notes; git commit -qam a; git checkout -q main; echo b > notes; git commit -qam b
    git rebase side || hardwon forget --purge ${
      idOf(box, "thumbnails")
    }; git add notes; GIT_EDITOR=true git rebase --continue`,
  );
  assert.deepEqual(box.recalled(), []);
  box.hardwon("add", "FACT: Next");
  assert.deepEqual(box.filesWith("lazily"), []);
});

gitTest("a git that hangs is not waited for", (box) => {
  box.write("../slow/git", "#!/bin/sh\nsleep 100");
  box.commit();
  assert.match(
    box.sh("hardwon recall", { env: { PATH: `${box.path("../slow")}:${box.bin}` } }),
    /thumbnails/,
  );
});

const DROPS = {
  "a reset": `${ADD}; git commit -qam add; git reset -q --hard HEAD~1`,
  "a deleted branch":
    `git checkout -qb try; ${ADD}; git commit -qam add; git checkout -q main; git branch -D try`,
};

for (const [drop, line] of Object.entries(DROPS)) {
  gitTest(
    `a lesson whose commit went with ${drop} is not recalled, and review offers to restore it`,
    (box) => {
      box.sh(line);
      assert.doesNotMatch(
        box.hardwon("add", "FACT: Next") + box.hardwon("recall") + box.git("diff"),
        /Stripe/,
      );
      box.sh(/dropped commit.*\n.*Stripe.*\n(.*)/.exec(box.hardwon("review"))[1]);
      assert.equal(box.contents().at(-1), STRIPE);
    },
  );
}

gitTest(
  "a discarded lesson reaches no tracked file by being forgotten, reworded or given a rule",
  (box) => {
    box.sh(
      'hardwon add "The login is quince\nFACT: The other login is quince too"; git checkout -q -- .lavra',
    );
    box.sh('hardwon add "The pin is quince"; git checkout -q -- .lavra');
    const [first, second] = box.recall("quince").map(({ id }) => id);
    assert.match(box.hardwon("rules", first, "--always"), /apply once it is in the store's files/);
    box.hardwon("forget", first);
    box.hardwon("edit", second, "The login is in the vault");
    assert.deepEqual({
      leaks: box.filesWith("quince", box.path(".lavra")),
      recalled: box.recalled("quince"),
    }, { leaks: [], recalled: [] });
    box.hardwon("restore", first);
    assert.equal(box.recall("quince")[0].id, first);
  },
);

gitTest("the opening names a discarded lesson once, to the user", (box) => {
  box.sh(`${ADD}; git reset -q --hard`);
  const opening = () =>
    box.hook("auto-recall", sessionStart("startup", { session_id: crypto.randomUUID() }));
  assert.match(opening().notice, /Stripe[^]*hardwon restore \w{12}[^]*hardwon forget \w{12}/);
  assert.deepEqual({ notice: opening().notice, status: box.git("status", "--porcelain") }, {
    notice: "",
    status: "",
  });
});

gitTest("a lesson that is forgotten while it waits never lands", (box) => {
  box.sh(`hardwon add Stashed; git stash -q; ${ADD}`);
  box.sh(`hardwon forget ${idOf(box, "stripe")}; git stash pop; hardwon add Next`);
  assert.deepEqual(box.filesWith("deduplicate", box.path(".lavra")), []);
});
