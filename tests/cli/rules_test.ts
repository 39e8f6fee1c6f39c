import assert from "node:assert/strict";
import { ruled, WIPES } from "../support/lessons.ts";
import { jsonLines, test } from "../support/sandbox.ts";

const rules = (box, ...args) =>
  jsonLines(box.hardwon("rules", "--json", ...args)).flatMap(({ rules }) =>
    rules.map(({ on, pattern }) => pattern || on)
  );

test("add takes several rules, and rules lists and tries them", (box) => {
  box.hardwon(
    "add",
    `FACT: ${WIPES}`,
    "--on-command",
    "rm -r*",
    "--on-command",
    "make clean",
    "--on-file",
    "./db/**",
    "--always",
  );
  assert.deepEqual(rules(box), ["rm -r*", "make clean", "db/**", "always"]);
  assert.deepEqual(rules(box, "--try", "cd x && sudo rm -rf y"), ["rm -r*"]);
  assert.equal(box.hardwon("rules", "--try", "echo rm -rf"), "No rule would stop it.\n");
});

test("a pattern that could match nothing, or everything, is refused", (box) => {
  const mistakes = [
    ["--on-command", "*", /every command/],
    ["--on-command", "a | b", /could match nothing/],
    ["--on-command", "^rm .*", /no regular expressions/],
    ["--on-file", "**", /every file/],
    ["--on-file", "../x", /within the project/],
  ];
  for (const [flag, pattern, why] of mistakes) {
    assert.match(box.refusal(["add", "FACT: x", flag, pattern]), why);
  }
  assert.equal(box.has(".lavra"), false);
});

test("putting a rule on and taking one off both survive a merge", (box) => {
  box.hardwon("add", `FACT: ${WIPES}`, "--on-command", "rm");
  const [{ id }] = box.recall();
  box.commit();
  box.git("checkout", "-qb", "other");
  box.hardwon("rules", id, "--on-file", "db/**");
  box.commit();
  box.git("checkout", "-q", "main");
  box.hardwon("rules", id, "--off");
  box.commit();
  box.git("merge", "-q", "--no-edit", "other");
  assert.deepEqual([rules(box), box.recalled()], [["db/**"], [WIPES]]);
});

test("rules go with their lesson when it is retired, restored or replaced", (box) => {
  box.seed(ruled(WIPES, "command", "rm"));
  const [{ id }] = box.recall();
  box.hardwon("forget", id);
  assert.deepEqual(rules(box), []);
  box.hardwon("restore", id);
  box.hardwon("add", "--replaces", id, "FACT: New");
  assert.deepEqual([rules(box), box.recalled()], [["rm"], ["New"]]);
});

test("review warns when the always lessons outgrow their budget", (box) => {
  box.seed(...["a", "b"].map((letter) => ruled(`${letter} `.repeat(600), "always")));
  const [{ kind, command }] = jsonLines(box.hardwon("review", "--json"));
  assert.equal(kind, "over budget");
  box.output("sh", ["-c", command]);
  assert.equal(box.hardwon("review", "--json"), "");
});
