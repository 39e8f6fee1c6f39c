import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lessonId } from "../../lib/lesson/identity.ts";
import { LAYOUTS, textsInFiles } from "../support/layouts.ts";
import { IS_THOROUGH, Sandbox } from "../support/sandbox.ts";

const GIT = {
  reset: "git reset -q --hard",
  stash: "git stash -qu; git stash clear",
  clean: "git checkout -q .; git clean -fdxq",
  drop: "git rev-parse -q --verify HEAD~1 && git reset -q --hard HEAD~1 || true",
};

const CALL_OFF = "git rebase --abort || git reset -q --hard";
/** These begin with a commit. In one file, they must never stop at a conflict. */
const JOINS = {
  switch: (other) => `git checkout -q ${other}`,
  merge: (other) => `git merge -q --no-edit ${other}`,
  rebase: (other) => `git rebase -q ${other}`,
  squash: (other) => `git merge -q --squash ${other}; git commit -qm squash --allow-empty`,
  revert: (_, pick) => `git revert -n ${pick("HEAD")}; git commit -qm revert --allow-empty`,
  pick: (other, pick) => `git cherry-pick -n ${pick(other)}; git commit -qm pick --allow-empty`,
};

const step = fc.record({
  action: fc.constantFrom(
    ..."add add add add deny forget commit commit switch worktree".split(" "),
    ...Object.keys(GIT),
    ...Object.keys(JOINS),
  ),
  number: fc.nat(20),
  // Looking asks git about the journal, which must not be what keeps it right.
  looks: fc.boolean(),
});

const textsIn = (box) => new Set(textsInFiles(box));
const rulesAt = (box, cwd) => box.output("hardwon", ["rules", "--json"], { cwd });
const idOf = (content) => lessonId({ type: "fact", content });

function play(box, steps, layout) {
  box.hardwon("init", layout);
  box.settings({ rotateAbove: 3, rotateOldest: 2 });
  box.commit();
  box.git("branch", "other");
  const acknowledged = [];
  const rulesOfCommits = new Map();
  let [here, other] = ["main", "other"];
  const commit = () => {
    box.commit();
    rulesOfCommits.set(box.git("rev-parse", "HEAD").trim(), rulesAt(box, "."));
  };
  const write = (args, text, forgotten) => {
    const before = textsIn(box);
    box.hardwon(...args);
    const after = textsIn(box);
    assert.deepEqual({
      unasked: [...after.difference(before)],
      // A text that no commit has is kept in the journal alone.
      lost: [...before.difference(after)].filter((text) =>
        text !== forgotten || box.run("git", ["grep", "-qF", text, "HEAD"]).code === 0
      ),
    }, { unasked: text ? [text] : [], lost: [] });
  };
  for (const [at, { action, number, looks }] of steps.entries()) {
    const fresh = `Lesson${at} of${at} step${at}`;
    const pick = (branch) => {
      const commits = box.git("rev-list", "--no-merges", "--min-parents=1", branch).split("\n")
        .filter(Boolean);
      return commits[number % commits.length] ?? "HEAD";
    };
    if (action === "add" || action === "deny") {
      write([
        "add",
        `FACT: ${fresh}`,
        ...action === "deny" ? ["--on-command", `wipe${at}`, "--level", "deny"] : [],
      ], fresh);
      acknowledged.push(fresh);
    } else if (action === "forget" && acknowledged.length > 0) {
      const forgotten = acknowledged[number % acknowledged.length];
      write(["forget", idOf(forgotten)], undefined, forgotten);
    } else if (action === "worktree") {
      box.sh(
        `git worktree add -q ../w${at}; (cd ../w${at}; hardwon add "FACT: ${fresh}"); git worktree remove -f ../w${at}`,
      );
      acknowledged.push(fresh);
    } else if (action in GIT) box.sh(GIT[action]);
    else {
      commit();
      // With a file per lesson, two changes to one lesson conflict, and the join is called off.
      const onConflict = layout === "--file-per-lesson" ? CALL_OFF : "exit 1";
      if (action in JOINS) box.sh(`sh -ec '${JOINS[action](other, pick)}' || { ${onConflict}; }`);
      if (action === "switch") [here, other] = [other, here];
      rulesOfCommits.set(box.git("rev-parse", "HEAD").trim(), rulesAt(box, "."));
    }
    if (looks) box.recall();
  }
  const warm = box.recalled("--limit", "99").sort();
  box.remove("../home/.cache");
  assert.deepEqual(box.recalled("--limit", "99").sort(), warm, "a fresh index differs");

  if (acknowledged.length > 0) box.hardwon("restore", ...acknowledged.map(idOf));
  const shared = box.hardwon("export");
  assert.deepEqual(acknowledged.filter((text) => !shared.includes(text)), [], "beyond restore");
  for (const [id, rules] of rulesOfCommits) {
    box.sh(
      `git branch -f probe ${id}; rm -rf ../clone; git clone -q --depth 1 -b probe file://${box.project} ../clone`,
    );
    assert.equal(rulesAt(box, "../clone"), rules);
  }
}

for (const [name, layout] of Object.entries(LAYOUTS)) {
  Deno.test(`whatever git does, no lesson is beyond restore or written unasked, and a shallow clone has the same rules, with ${name}`, async () => {
    await fc.assert(
      fc.property(fc.array(step, { minLength: 25, maxLength: 35 }), (steps) => {
        using box = new Sandbox();
        play(box, steps, layout);
      }),
      { seed: 47, numRuns: IS_THOROUGH ? 12 : 2, endOnFailure: true },
    );
  });
}
