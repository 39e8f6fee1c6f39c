// A forge merges in a bare repository, which has neither attributes nor a driver.

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { comment } from "../support/events.ts";
import { useBeads } from "../support/fake_bd.ts";
import { idFor } from "../support/layouts.ts";
import { IS_THOROUGH, jsonLines, lesson, test, toLines } from "../support/sandbox.ts";

const BASE = ["Anchor", "Barrel", "Candle", "Dagger", "Easel", "Funnel"].map((word) =>
  `${word} is a base lesson`
);
const RETIRED_AT_BASE = BASE.slice(4);

/** Each runs a real command on a lesson, and gives its text afterwards, if it is in use, and whether it has a rule. */
const ACTIONS = {
  add: (box, _, fresh) => box.hardwon("add", fresh) && { text: fresh },
  capture: (box, _, fresh) =>
    box.hook("memory-capture", comment(`LEARNED: ${fresh}`)) && { text: fresh },
  import: (box, _, fresh) =>
    box.hardwon("import", box.write("../source.jsonl", toLines([lesson(fresh)]))) &&
    { text: fresh },
  edit: (box, old, fresh) => box.hardwon("edit", idFor(old.text), fresh) && { ...old, text: fresh },
  forget: (box, old) => box.hardwon("forget", idFor(old.text)) && { ...old, isRetired: true },
  restore: (box, old) => box.hardwon("restore", idFor(old.text)) && { ...old, isRetired: false },
  rule: (box, old) =>
    box.hardwon("rules", idFor(old.text), "--on-command", "wipe") && { ...old, hasRule: true },
};
const CREATING = ["add", "capture", "import"];

const steps = fc.array(
  fc.record({
    action: fc.constantFrom(...Object.keys(ACTIONS)),
    number: fc.nat(9),
    commits: fc.boolean(),
  }),
  { minLength: 2, maxLength: 5 },
);

/** Changes only its own share of the base's lessons, and returns that share as it then is. */
function playBranch(box, name, texts, steps) {
  box.git("checkout", "-qb", name, "main");
  const own = texts.map((text) => ({ text, isRetired: RETIRED_AT_BASE.includes(text) }));
  for (const [at, { action, number, commits }] of steps.entries()) {
    const place = CREATING.includes(action) ? own.length : number % own.length;
    const possible = own[place]?.isRetired ? "restore" : action;
    const before = new Set(
      jsonLines(box.sh(`git grep -h content HEAD -- '*.jsonl'`)).map(({ content }) => content),
    );
    own[place] = ACTIONS[possible](box, own[place], `${name}${at} says step${at} of${name}`);

    box.git("commit", "-qam", "tracked files only", "--allow-empty");
    const after = new Set(
      jsonLines(box.sh(`git grep -h content HEAD -- '*.jsonl'`)).map(({ content }) => content),
    );
    assert.deepEqual([...before.difference(after)], [], "commit -a lost a text");
    if (possible === "edit") {
      assert.ok(
        !box.git("diff", "HEAD~1", "HEAD").includes("replaced_by") || after.has(own[place].text),
      );
    }
    if (commits) box.commit();
  }
  box.commit();
  return own;
}

for (const kind of ["a new store", "a store that switched"]) {
  test(`changes to different lessons never conflict on a forge, in ${kind}`, async (box) => {
    box.hardwon("init", kind === "a new store" ? "--file-per-lesson" : "--no-file-per-lesson");
    for (const text of BASE) box.hardwon("add", text);
    box.commit();
    box.hardwon("forget", ...RETIRED_AT_BASE.map(idFor));
    box.hardwon("init", "--file-per-lesson");
    useBeads(box);
    box.commit();
    let round = 0;
    await fc.assert(
      fc.property(steps, steps, (...both) => {
        const names = ["ann", "bob"].map((name) => name + round++);
        const expected = names.flatMap((name, side) =>
          playBranch(box, name, BASE.filter((_, at) => at % 2 === side), both[side])
        ).filter(({ isRetired }) => !isRetired);

        box.sh(`rm -rf ../forge ../merged; git clone -q --bare . ../forge; cd ../forge
          git branch merged $(git commit-tree -m merge $(git merge-tree --write-tree ${
          names.join(" ")
        }))
          git clone -q --depth 1 -b merged file://$PWD ../merged; rm -rf ../home/.cache`);
        const listed = (...args) =>
          jsonLines(box.output("hardwon", [...args, "--json"], { cwd: "../merged" })).map((
            { content },
          ) => content).sort();
        const textsOf = (lessons) => lessons.map(({ text }) => text).sort();
        assert.deepEqual(
          { live: listed("recall", "--limit", "99"), ruled: listed("rules") },
          { live: textsOf(expected), ruled: textsOf(expected.filter(({ hasRule }) => hasRule)) },
        );
      }),
      { seed: 48, numRuns: IS_THOROUGH ? 60 : 6, endOnFailure: true },
    );
  });
}
