import assert from "node:assert/strict";
import { beforeCommand } from "../support/events.ts";
import { IMAGES, STRIPE } from "../support/lessons.ts";
import { lesson, RETIRED, SAFETY_COPY, STORE, test, toLines } from "../support/sandbox.ts";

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
        /quince|Put back|restore/,
      );
      assert.deepEqual([box.contents().length, box.filesWith("quince", box.path(SAFETY_COPY))], [
        3,
        [],
      ]);
    },
  );
}

const SIDE_WORK = {
  "added the next line": 'hardwon add "FACT: Side"',
  rotated:
    `echo '{"rotateAbove":2,"rotateOldest":2}' > ../home/.config/hardwon/config.jsonc; hardwon add "FACT: Side"; rm ../home/.config/hardwon/*`,
};
const JOINS = {
  merge: "git merge -q --no-edit side",
  rebase: "git rebase -q main side; git checkout -q main; git merge -q side",
};

for (const [work, line] of Object.entries(SIDE_WORK)) {
  for (const [join, joining] of Object.entries(JOINS)) {
    gitTest(
      `a reverted rule stays gone after a ${join} of a branch that ${work}, also in a clone`,
      (box) => {
        box.write("../home/.config/hardwon/config.jsonc", "");
        box.sh(
          `${ADD} --on-command stripe; git commit -qam add; git checkout -qb side; ${line}; git commit -qam side
        git checkout -q main; git revert --no-edit HEAD; ${joining}; git clone -q . ../clone`,
        );
        assert.notDeepEqual(box.filesWith("deduplicate", box.path(".lavra")), []);
        assert.deepEqual([
          stops(box, "stripe listen"),
          box.sh("hardwon recall stripe", { cwd: "../clone" }),
        ], [false, ""]);
        const [, restore] = /a merge brought back:\n.*\n.*run: (.*)/.exec(
          box.hardwon("add", "FACT: Next"),
        );
        assert.deepEqual(box.contents(RETIRED), [STRIPE]);
        box.sh(`git commit -qam next; ${restore}; git commit -qam restore`);
        assert.equal(stops(box, "stripe listen"), true);
      },
    );
  }
}

gitTest(
  "a rule that was put on a lesson and reverted stays off, until it is put on again",
  (box) => {
    const rule = `hardwon rules ${idOf(box, "thumbnails")} --on-command resize`;
    box.sh(
      `${rule}; git commit -qam rule; git checkout -qb side; hardwon add "FACT: Side"; git commit -qam side
    git checkout -q main; git revert --no-edit HEAD; git merge -q --no-edit side`,
    );
    assert.deepEqual([stops(box, "resize"), box.recalled().length], [false, 2]);
    box.sh(rule);
    assert.equal(stops(box, "resize"), true);
  },
);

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

for (
  const line of [
    `${ADD}; git commit -qam add; hardwon recall; git reset -q --hard HEAD~1`,
    `git checkout -qb try; ${ADD}; git commit -qam add; git checkout -q main; git branch -D try`,
  ]
) {
  gitTest(
    `a lesson of a dropped commit is named, and left to restore: ${line.slice(-24)}`,
    (box) => {
      box.sh(line);
      assert.match(box.hardwon("review"), /dropped commit[^]*Stripe/);
      const [, restore] = /not put back:\n.*Stripe.*\n.*run: (.*)/.exec(
        box.hardwon("add", "FACT: Next"),
      );
      assert.doesNotMatch(box.hardwon("add", "FACT: Later") + box.git("diff"), /Stripe/);
      box.sh(restore);
      assert.deepEqual(box.contents().at(-1), STRIPE);
    },
  );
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
  assert.match(box.hardwon("add", "FACT: It was red before"), /a stash, so this waits/);
  box.sh("git stash pop; hardwon tidy");
  assert.deepEqual([box.read("notes"), box.contents().length], ["code\n", 3]);
  box.sh("GIT_COMMITTER_DATE=2020-01-01T00:00:00 git stash -q");
  assert.doesNotMatch(box.hardwon("add", "FACT: Much later"), /waits/);
});

gitTest("the advice after a put-back undoes exactly that", (box) => {
  box.sh(`hardwon edit ${idOf(box, "thumbnails")} "Thumbnails are eager"; git restore .`);
  box.sh(/unwanted, run: (.*)/.exec(box.hardwon("add", "FACT: Next"))[1]);
  assert.deepEqual(box.recalled().sort(), ["Next", IMAGES]);
});

gitTest("a committed purge holds in every worktree", (box) => {
  box.sh(
    `git worktree add -q ../side; hardwon forget --purge ${
      idOf(box, "thumbnails")
    }; git commit -qam purge`,
  );
  assert.match(
    box.sh("hardwon recall; hardwon tidy", { cwd: "../side" }),
    /^Repaired .* 1 purged line/,
  );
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

gitTest("a rule follows its lesson to the wording of another branch", (box) => {
  const id = idOf(box, "thumbnails");
  box.sh(`git checkout -qb side; hardwon edit ${id} "Thumbnails are eager"; git commit -qam edit
    git checkout -q main; hardwon rules ${id} --on-command resize; git commit -qam rule; git merge -q --no-edit side`);
  assert.match(box.hardwon("rules", "--try", "resize"), /eager/);
  box.hardwon("rules", idOf(box, "thumbnails"), "--off");
  assert.equal(stops(box, "resize"), false);
});

gitTest("a git that hangs is not waited for", (box) => {
  box.write("../slow/git", "#!/bin/sh\nsleep 100");
  box.commit();
  assert.match(
    box.sh("hardwon recall", { env: { PATH: `${box.path("../slow")}:${box.bin}` } }),
    /thumbnails/,
  );
});
