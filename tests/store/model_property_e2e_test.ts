import assert from "node:assert/strict";
import * as fc from "fast-check";
import { lessonId } from "../../lib/lesson/identity.ts";
import { IS_THOROUGH, Sandbox, test } from "../support/sandbox.ts";

const BRANCHES = ["main", "other"];

const step = fc.record({
  action: fc.constantFrom("add", "add", "add", "forget", "forget", "restore", "switch", "merge"),
  number: fc.nat(5),
});

/**
 * The model of a branch maps each text that it knows to how often that was forgotten or restored:
 * an even count is a live lesson. A merge keeps the higher count.
 */
function play(box, steps, usesUnion) {
  box.hardwon("init");
  box.settings({ rotateAbove: 3, rotateOldest: 2 });
  if (!usesUnion) box.write(".git/info/attributes", "*.jsonl merge=text\n");
  box.commit();
  box.git("branch", "other");
  const models = [new Map(), new Map()];
  let here = 0;
  for (const { action, number } of steps) {
    const model = models[here];
    const known = [...model.keys()];
    const content = action === "add" ? `Lesson ${number}` : known[number % known.length];
    if (action === "add") {
      const { code } = box.run("hardwon", ["add", `FACT: ${content}`]);
      if (!model.has(content)) model.set(content, 0);
      assert.equal(code, model.get(content) % 2);
    } else if (action === "switch") {
      box.commit();
      box.git("checkout", "-q", BRANCHES[here = 1 - here]);
    } else if (action === "merge") {
      box.commit();
      const { code, stdout } = box.run("git", ["merge", "--no-edit", BRANCHES[1 - here]]);
      assert.ok(code === 0 || !usesUnion, stdout);
      box.commit();
      for (const [text, count] of models[1 - here]) {
        model.set(text, Math.max(count, model.get(text) ?? 0));
      }
    } else if (content) {
      box.hardwon(action, lessonId({ type: "fact", content }));
      const changes = model.get(content) % 2 === (action === "forget" ? 0 : 1);
      if (changes) model.set(content, model.get(content) + 1);
    }
    const live = [...models[here]].filter(([, count]) => count % 2 === 0).map(([text]) => text);
    assert.deepEqual(box.recalled().sort(), live.sort());
  }
}

for (const usesUnion of [true, false]) {
  const merges = usesUnion ? "clean merges" : "merges that leave conflict markers";
  test(`adding, rotating, forgetting, restoring and ${merges} follow the model`, async () => {
    const steps = fc.array(step, { minLength: 25, maxLength: 35 });
    await fc.assert(
      fc.property(steps, (steps) => {
        using box = new Sandbox();
        play(box, steps, usesUnion);
      }),
      { seed: 41, numRuns: IS_THOROUGH ? 8 : 1, endOnFailure: true },
    );
  });
}
