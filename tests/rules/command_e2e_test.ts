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

test("rules --check names the lines that a change adds, and fails on a firm rule", (box) => {
  box.write("src/old.ts", "console.log(1);\n".repeat(5));
  box.hardwon(
    "add",
    "Use the logger",
    "--on-content",
    "console.log(",
    "--in",
    "**",
    "--level",
    "deny",
  );
  box.hardwon("add", "Give it a ticket", "--on-content", "TODO", "--in", "src/**");
  box.commit();
  box.git("checkout", "-qb", "work");
  box.git("mv", "src/old.ts", "src/moved.ts");
  box.write("src/a.ts", "// TODO\n");
  box.hardwon("export", "--agents-md");
  box.commit();
  assert.match(box.hardwon("rules", "--check"), /^src\/a\.ts:1: remind: Give it a ticket[^\n]*\n$/);
  box.write("src/new file.ts", "a\r\nconsole.log(2);\r\n");
  const check = (...args) => {
    const { code, stdout } = box.run("hardwon", ["rules", "--check", ...args]);
    return [code, stdout.match(/^.*?:\d+/gm)];
  };
  assert.deepEqual([check("HEAD"), check("--staged")], [[1, ["src/new file.ts:2"]], [0, null]]);
  box.git("add", "-A");
  box.write("src/new file.ts", "");
  assert.deepEqual(check("--staged"), [1, ["src/new file.ts:2"]]);
});

test("a glob without files is warned of, tried by path, and named once its files are gone", (box) => {
  const add = (glob) => box.run("hardwon", ["add", `Mind ${glob}`, "--on-file", glob]).stderr;
  box.write("src/gen/a.ts", "");
  assert.deepEqual([add("src/gen/**"), /matches no file/.test(add("gen/**"))], ["", true]);
  assert.match(
    box.hardwon("rules", "--try", "src/gen/b.ts"),
    /^[^\n]*Mind src\/gen[^\n]*\n[^\n]*\n$/,
  );
  box.remove("src");
  assert.match(box.hardwon("review"), /rule without files \(2\)/);
});

test("a replacement says what it inherited, and keeps a rule of an unknown kind", (box) => {
  const rules = [{ on: "command", pattern: "rm", revision: 1, level: "ask" }, {
    on: "mcp",
    pattern: "db",
    revision: 1,
  }];
  box.seed({ content: "Old", rules });
  const said = box.hardwon("add", "New", "--replaces", box.recall()[0].id);
  assert.match(
    said,
    /--on-command rm --level ask\nThey are inherited from \w+\. To drop them: hardwon rules \w+ --off/,
  );
  box.hardwon("edit", box.recall()[0].id, "Newer");
  box.hardwon("rules", box.recall()[0].id, "--on-command", "rm", "--unless", "rm -i");
  assert.deepEqual(box.stored()[0].rules, [{
    ...rules[0],
    on: "command",
    unless: ["rm -i"],
    revision: 3,
  }, rules[1]]);
});
