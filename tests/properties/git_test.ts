import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lessonId } from "../../lib/lesson/identity.ts";
import { ARCHIVE, jsonLines, Sandbox, STORE } from "../support/sandbox.ts";

const ACCIDENTS = {
  reset: "git reset -q --hard",
  stash: "git stash -qu; git stash clear",
  clean: "git checkout -q .; git clean -fdxq",
};
const step = fc.record({
  action: fc.constantFrom(
    ..."add add add forget purge rule edit commit commit revert worktree".split(" "),
    ...Object.keys(ACCIDENTS),
  ),
  number: fc.nat(20),
  // Looking settles the safety copy, which must not be what keeps it right.
  looks: fc.boolean(),
});

/**
 * The model maps each text to whether it is live, or "ruled": once for each commit, once for what is written
 * but not committed, and once for what git has taken out of the files since the last write.
 */
function play(box, steps) {
  box.hardwon("init");
  box.settings({ rotateAbove: 3, rotateOldest: 2 });
  box.commit();
  const commits = [{}];
  let written = {};
  let dropped = {};
  const states = () => Object.entries({ ...commits.at(-1), ...written, ...dropped });
  const live = () => states().filter(([, isLive]) => isLive).map(([text]) => text);
  const ruled = () => states().filter(([, state]) => state === "ruled").map(([text]) => text);
  const write = (change) => [written, dropped] = [{ ...written, ...dropped, ...change }, {}];
  const drop = () => [written, dropped] = [{}, { ...written, ...dropped }];
  for (const [at, { action, number, looks }] of steps.entries()) {
    const fresh = `Lesson${at} of${at} step${at} ${at}`;
    const content = live()[number % live().length];
    if (action === "add") {
      box.hardwon("add", `FACT: ${fresh}`);
      write({ [fresh]: true });
    } else if ((action === "forget" || action === "purge") && content) {
      box.hardwon(
        "forget",
        ...action === "purge" ? ["--purge"] : [],
        lessonId({ type: "fact", content }),
      );
      write({ [content]: false });
    } else if (action === "rule" && content && !ruled().includes(content)) {
      box.hardwon("rules", lessonId({ type: "fact", content }), "--on-command", "wipe");
      write({ [content]: "ruled" });
    } else if (
      action === "edit" && written[content] && box.contents().includes(content) &&
      !commits.at(-1)[content]
    ) {
      // An edit by hand has no safety copy, so it is committed at once.
      box.write(STORE, box.read(STORE).replace(`"${content}"`, `"${content} edited"`));
      box.sh(`echo ${at} > notes; git add notes; git commit -qam edit`);
      commits.push({
        ...commits.at(-1),
        ...written,
        [content]: false,
        [`${content} edited`]: written[content],
      });
      written = {};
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
  assert.deepEqual([...new Set(inClone)].sort(), [...live(), "Last"].sort());
  const rules = jsonLines(box.output("hardwon", ["rules", "--json"], { cwd: "../clone" }));
  assert.deepEqual(rules.map(({ content }) => content).sort(), ruled().sort());
}

Deno.test("resets, stashes, reverts, purges, rules, edits and removed worktrees lose nothing, and bring nothing back", async () => {
  await fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 30 }), (steps) => {
      using box = new Sandbox();
      play(box, steps);
    }),
    { seed: 47, numRuns: 15, endOnFailure: true },
  );
});
