import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lessonId } from "../../lib/lesson/identity.ts";
import { ARCHIVE, Sandbox, STORE } from "../support/sandbox.ts";

const ACCIDENTS = {
  reset: "git reset -q --hard",
  stash: "git stash -qu; git stash clear",
  clean: "git checkout -q .; git clean -fdxq",
};
const step = fc.record({
  action: fc.constantFrom(
    ..."add add add forget commit commit revert worktree".split(" "),
    ...Object.keys(ACCIDENTS),
  ),
  number: fc.nat(20),
  // Looking settles the safety copy, which must not be what keeps it right.
  looks: fc.boolean(),
});

/**
 * The model maps each text to whether it is live: once for each commit, once for what is written
 * but not committed, and once for what git has taken out of the files since the last write.
 */
function play(box, steps) {
  box.hardwon("init");
  box.settings({ rotateAbove: 3, rotateOldest: 2 });
  box.commit();
  const commits = [{}];
  let written = {};
  let dropped = {};
  const live = () =>
    Object.entries({ ...commits.at(-1), ...written, ...dropped }).filter(([, isLive]) => isLive)
      .map(([text]) => text);
  const write = (change) => [written, dropped] = [{ ...written, ...dropped, ...change }, {}];
  const drop = () => [written, dropped] = [{}, { ...written, ...dropped }];
  for (const [at, { action, number, looks }] of steps.entries()) {
    const fresh = `Lesson ${at}`;
    const content = live()[number % live().length];
    if (action === "add") {
      box.hardwon("add", `FACT: ${fresh}`);
      write({ [fresh]: true });
    } else if (action === "forget" && content) {
      box.hardwon("forget", lessonId({ type: "fact", content }));
      write({ [content]: false });
    } else if (action === "commit") {
      box.sh(`echo ${at} > notes; git add notes; git commit -qam work`);
      commits.push({ ...commits.at(-1), ...written });
      written = {};
    } else if (action === "revert" && commits.length > 1) {
      box.sh("git reset -q --hard; git revert --no-edit HEAD");
      drop();
      commits.push(commits.at(-2));
    } else if (action === "worktree") {
      box.sh(
        `git worktree add -q ../w${at}; (cd ../w${at}; hardwon add "FACT: ${fresh}"); git worktree remove -f ../w${at}`,
      );
      dropped[fresh] = true;
    } else if (action in ACCIDENTS) {
      box.sh(ACCIDENTS[action]);
      drop();
    }
    if (looks) assert.deepEqual(box.recalled("--limit", "99").sort(), live().sort());
  }
  box.sh('hardwon add "FACT: Last"; git commit -qam last; git clone -q . ../clone');
  const inClone = [STORE, ARCHIVE].flatMap((file) => box.contents(`../clone/${file}`));
  assert.deepEqual(inClone.sort(), [...live(), "Last"].sort());
}

Deno.test("resets, stashes, reverts and removed worktrees lose nothing, and bring nothing back", async () => {
  await fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 30 }), (steps) => {
      using box = new Sandbox();
      play(box, steps);
    }),
    { seed: 47, numRuns: 15, endOnFailure: true },
  );
});
