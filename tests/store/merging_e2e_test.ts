import assert from "node:assert/strict";
import { beforeCommand, sessionStart } from "../support/events.ts";
import { IMAGES, STRIPE } from "../support/lessons.ts";
import { STORE, test } from "../support/sandbox.ts";

const ADD = `hardwon add "FACT: ${STRIPE}"`;
const DENY = `${ADD} --on-command stripe --level deny`;
const idOf = (box, query) => box.recall(query)[0].id;
const stops = (box, command, cwd = ".") =>
  box.hook(
    "auto-recall",
    beforeCommand(command, { session_id: crypto.randomUUID(), cwd: box.path(cwd) }),
    { cwd },
  ).block !== "";
const steps = (box, ...lines) => box.sh(lines.join("\n"));

function gitTest(name, body) {
  test(name, (box) => {
    box.hardwon("add", `FACT: ${IMAGES}`);
    box.write("notes", "base\n");
    box.commit();
    return body(box);
  });
}

gitTest("a reverted pull request that lands again with one more lesson keeps both", (box) => {
  steps(
    box,
    "git checkout -qb first",
    `${DENY}; git commit -qam rule`,
    "git checkout -q main",
    "git merge -q --squash first; git commit -qm first",
    "git revert --no-edit HEAD; hardwon recall",
    "git checkout -qb second",
    "git revert --no-edit HEAD",
    "hardwon add More; git commit -qam more",
    "git checkout -q main",
    "git merge -q --squash second; git commit -qm second",
    "hardwon add Next",
  );
  assert.deepEqual({ stored: box.contents(), stops: stops(box, "stripe listen") }, {
    stored: [IMAGES, STRIPE, "More", "Next"],
    stops: true,
  });
});

gitTest("an emptied store that is checked out again is whole", (box) => {
  steps(
    box,
    `: > ${STORE}; git commit -qam empty; hardwon recall`,
    "git checkout HEAD~1 -- .lavra",
    "hardwon add Next; git commit -qam back",
  );
  assert.deepEqual(box.recalled().sort(), ["Next", IMAGES]);
});

function revertBesideBranch(box) {
  steps(
    box,
    `${DENY}; git commit -qam add`,
    "git checkout -qb side",
    "hardwon add Side; git commit -qam side",
    "git checkout -q main",
    "git revert --no-edit HEAD",
  );
}

const JOINS = {
  merge: "git merge -q --no-edit side",
  rebase: "git rebase -q main side; git checkout -q main; git merge -q side",
  squash: "git merge -q --squash side; git commit -qm side",
};

for (const [join, line] of Object.entries(JOINS)) {
  gitTest(`a ${join} leaves a reverted rule out of the file`, (box) => {
    revertBesideBranch(box);
    box.sh(line);
    assert.deepEqual({ stored: box.contents(), stops: stops(box, "stripe listen") }, {
      stored: [IMAGES, "Side"],
      stops: false,
    });
  });
}

gitTest(
  "without the binary git merges by union, and every clone and command agrees on the result",
  (box) => {
    revertBesideBranch(box);
    box.write(".git/config", box.read(".git/config").replace("/hardwon merge", "/gone merge"));
    assert.match(box.run("hardwon", ["doctor"]).stdout, /lacks hardwon's merge driver/);
    steps(
      box,
      JOINS.merge,
      `git clone -q --depth 1 file://${box.project} ../shallow`,
      "hardwon export --agents-md",
    );
    assert.deepEqual({
      here: stops(box, "stripe listen"),
      shallow: stops(box, "stripe listen", "../shallow"),
      listed: box.hardwon("rules").includes("stripe"),
      exported: box.read("AGENTS.md").includes("stripe"),
    }, { here: true, shallow: true, listed: true, exported: true });
  },
);

gitTest("a revert and a cherry-pick move just their own lesson", (box) => {
  box.git("branch", "release");
  for (const text of ["One", "Two", "Three"]) {
    box.sh(`hardwon add ${text}; git commit -qam ${text}`);
  }
  box.sh("git revert --no-edit HEAD~1");
  const reverted = box.contents();
  box.sh("git checkout -q release; git cherry-pick main~1");
  assert.deepEqual({ reverted, picked: box.contents() }, {
    reverted: [IMAGES, "One", "Three"],
    picked: [IMAGES, "Three"],
  });
});

gitTest("a session's start gives a fresh clone the driver, and changes no tracked file", (box) => {
  const cwd = "../clone";
  box.git("clone", "-q", ".", cwd);
  box.hook("auto-recall", sessionStart("startup", { cwd: box.path(cwd) }), { cwd });
  assert.match(
    box.sh(`git status --porcelain; git config merge.union.driver`, { cwd }),
    /^case .*hardwon merge %O/,
  );
});

test("a way to merge that a person chose stays", (box) => {
  box.write(".git/info/attributes", "*.jsonl merge=text\n");
  box.hardwon("add", "One");
  assert.match(box.git("check-attr", "merge", STORE), /text\n$/);
});

gitTest("a sparse clone gets no file over the team's, and is told how to fetch them", (box) => {
  const cwd = "../sparse";
  const advice = /git sparse-checkout add \.lavra/;
  box.write("web/index.html", "");
  box.commit();
  box.sh(`git clone -q --sparse . ${cwd}; git -C ${cwd} sparse-checkout set web`);
  for (
    const line of [
      "recall",
      "init",
      "doctor",
      "rules",
      "checkpoint x",
      "add Mine",
      "recall",
      "export",
    ]
  ) {
    const { stdout, stderr } = box.run("hardwon", line.split(" "), { cwd });
    assert.match(stdout + stderr, advice, line);
  }
  assert.match(
    box.hook("auto-recall", sessionStart("startup", { cwd: box.path(cwd) }), { cwd }).notice,
    advice,
  );
  assert.equal(box.has(`${cwd}/.lavra`), false);
  box.sh("git sparse-checkout add .lavra; hardwon tidy", { cwd });
  assert.deepEqual(box.contents(`${cwd}/${STORE}`), [IMAGES, "Mine"]);
});

gitTest("a tracked store that was deleted is not started again", (box) => {
  box.remove(".lavra");
  assert.match(box.refusal(["add", "Next"]), /git restore .*\.lavra/);
});

for (const commit of ["", "git commit -qam narrow"]) {
  gitTest(
    `a rule that is narrowed in the file stays narrow${commit && ", once committed"}`,
    (box) => {
      box.sh(`${ADD} --on-command npm --level deny`);
      box.write(STORE, box.read(STORE).replace('"npm"', '"npm publish"'));
      steps(box, commit, "hardwon add Next");
      assert.deepEqual({ test: stops(box, "npm test"), publish: stops(box, "npm publish") }, {
        test: false,
        publish: true,
      });
    },
  );
}

gitTest("a rule follows its lesson to the wording of another branch", (box) => {
  const id = idOf(box, "thumbnails");
  steps(
    box,
    "git checkout -qb side",
    `hardwon edit ${id} "Thumbnails are eager"; git commit -qam edit`,
    "git checkout -q main",
    `hardwon rules ${id} --on-command resize; git commit -qam rule`,
    JOINS.merge,
  );
  assert.match(box.hardwon("rules", "--try", "resize"), /eager/);
  box.hardwon("rules", idOf(box, "thumbnails"), "--off");
  assert.equal(stops(box, "resize"), false);
});

gitTest(
  "the driver leaves git's attributes alone, and merges other union files as before",
  (box) => {
    box.write(".gitattributes", "notes merge=union\n");
    box.commit();
    box.sh(`git checkout -qb side; echo theirs > notes; git commit -qam a
    git checkout -q main; echo ours > notes; git commit -qam b; git merge -q --no-edit side`);
    assert.equal(box.read("notes"), "ours\ntheirs\n");
    // Other git clients know the name union, and no other.
    assert.match(box.git("check-attr", "merge", STORE), /union\n$/);
  },
);

test("a union driver of the person's own stays", (box) => {
  box.git("config", "--global", "merge.union.driver", "mine %A");
  box.hardwon("add", "One");
  box.hardwon("uninstall");
  assert.equal(box.git("config", "merge.union.driver"), "mine %A\n");
});

gitTest("uninstall takes the driver out, and names the journal", (box) => {
  assert.match(box.hardwon("uninstall", "--dry-run"), /Would remove the merge driver/);
  assert.match(
    box.hardwon("uninstall"),
    /Removed the merge driver[^]*journal stays in .*\.git\/hardwon/,
  );
  assert.doesNotMatch(box.read(".git/config"), /merge/);
});
