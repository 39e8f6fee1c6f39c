import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { ruled, WIPES } from "../support/lessons.ts";
import { jsonLines, lesson, test, toLines } from "../support/sandbox.ts";

// rules --check judges this change, and nothing else.

const setUp = (box) => {
  box.hardwon(
    "add",
    "Use the logger",
    "--on-content",
    "hardwon add",
    "--on-content",
    "console.log(",
    "--level",
    "deny",
  );
  box.commit();
};
const places = (box, args = [], options = {}) =>
  jsonLines(box.run("hardwon", ["rules", "--check", "--json", ...args], options).stdout).map((
    { path, line },
  ) => `${path}:${line}`);

test("in a merge, the incoming lines are not blamed", (box) => {
  setUp(box);
  box.git("switch", "-qc", "theirs");
  box.write("a.ts", "console.log(1)\n");
  box.commit();
  box.git("switch", "-q", "main");
  box.git("merge", "-q", "--no-ff", "--no-commit", "theirs");
  box.append("a.ts", "console.log(2)\n");
  box.git("add", "a.ts");
  assert.deepEqual(places(box, ["--staged"]), ["a.ts:2"]);
});

test("our own skill breaks no rule", (box) => {
  setUp(box);
  box.hardwon("install", "--scope", "project");
  box.git("add", "-A");
  assert.deepEqual(places(box, ["--staged"]), []);
});

test("in a linked worktree's hook, a project in a subfolder is checked", (box) => {
  box.write(
    "app/.lavra/memory/knowledge.jsonl",
    toLines([
      lesson(ruled("Use the logger", "content", "console.log(", { level: "deny", in: ["src/**"] })),
    ]),
  );
  box.commit();
  box.write(".git/hooks/pre-commit", "#!/bin/sh\ncd app && exec hardwon rules --check --staged");
  box.git("worktree", "add", "-q", "../linked");
  box.write("../linked/app/src/a b.ts", "console.log(1)\n");
  assert.match(
    box.run("sh", ["-c", "git add -A; git commit -m a"], { cwd: "../linked" }).stderr,
    /^src\/a b.ts:1: deny/,
  );
});

test("it says what it compared, or why it could not", (box) => {
  setUp(box);
  assert.match(box.hardwon("rules", "--check"), /where it left main. That is HEAD itself/);
  box.git("switch", "-qc", "feat");
  box.commit();
  box.git("switch", "-q", "main");
  box.write("a.ts", "console.log(1)\n");
  box.commit();
  box.git(
    "clone",
    "-q",
    "--depth=1",
    "--no-single-branch",
    "-b",
    "feat",
    `file://${box.project}`,
    "../shallow",
  );
  assert.match(
    box.refusal(["rules", "--check", "origin/main"], { cwd: "../shallow" }),
    /git fetch --unshallow/,
  );
  assert.match(
    box.refusal(["rules", "--check"], { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } }),
    /dubious ownership/,
  );
});

test("git runs as often for 300 files as for 3, and a huge file is not read whole", (box) => {
  setUp(box);
  const runsFor = (count) => {
    for (const text of ["a\n", "console.log(1)\n"]) {
      box.git("add", "-A");
      box.git("commit", "-qm", "work", "--allow-empty");
      for (let at = 0; at < count; at++) box.write(`src/${at}.ts`, text);
    }
    const trace = box.write("../trace", "");
    assert.equal(places(box, [], { env: { GIT_TRACE: trace } }).length, count);
    return box.read(trace).match(/built-in: git/g).length;
  };
  assert.equal(runsFor(3), runsFor(300));
  truncateSync(box.write("disk.img", ""), 3 * 2 ** 30);
  box.write("long.txt", `${"a line\n".repeat(300_000)}console.log(1)`);
  assert.deepEqual(places(box).filter((place) => !place.startsWith("src/")), ["long.txt:300001"]);
});

test("a change to an existing file breaks an --existing rule, and a new file does not", (box) => {
  box.write("db/1.sql", "a");
  box.write("db/2.sql", "b");
  box.hardwon(
    "add",
    "Add a migration instead",
    "--on-file",
    "db/**",
    "--existing",
    "--level",
    "deny",
  );
  box.commit();
  box.git("switch", "-qc", "feat");
  box.write("db/3.sql", "c");
  box.commit();
  box.write("db/1.sql", "d");
  box.write("db/3.sql", "e");
  box.remove("db/2.sql");
  box.git("add", "-A");
  assert.deepEqual(
    [places(box), places(box, ["--staged"])],
    Array(2).fill(["db/1.sql:1", "db/2.sql:1"]),
  );
});

for (
  const [options, reason] of [
    [["--on-content", "console\\.log\\("], /Write: --on-content 'console.log\('/],
    [["--on-command", "rm -rf", "--unless", "rm"], /would spare everything/],
    [["--on-command", "pytest", "--unless", "ruff check"], /would spare nothing/],
    [["--on-file", "src/gen/**", "--unless", "src"], /would spare everything/],
    [["--on-file", "src/gen/**", "--unless", "docs/a.md"], /would spare nothing/],
    [["--on-file", "src/gen/**", "--unless", "make gen"], /would spare nothing/],
    [["--on-file", "src/**", "--in", "docs/**"], /has no file/],
    [["--on-command", "npm", "--in", "*.ts"], /runs in a folder/],
    [["--on-command", "npm", "--existing"], /needs a rule/],
    [["--always", "--unless", "a"], /would spare nothing/],
  ]
) {
  test(`add refuses ${options.join(" ")}`, (box) =>
    assert.match(box.refusal(["add", "Why", ...options]), reason));
}

test("review names a stored rule that cannot fire", (box) => {
  box.seed(
    ruled("Use the logger", "content", "console\\.log\\("),
    ruled("Be careful", "command-where", "rm -rf", { unless: ["rm"] }),
  );
  assert.deepEqual(jsonLines(box.hardwon("review", "--json")).map(({ kind }) => kind), [
    "unusable rule",
    "unusable rule",
  ]);
});

test("a rule is shown with its lesson, and diff says in one line that it is weaker", (box) => {
  const [id] = box.hardwon("add", WIPES, "--on-command", "make wipe", "--level", "deny").match(
    /[\da-f]{12}/,
  );
  box.commit();
  for (const args of [["show", id], ["recall", "fixtures"], ["export"]]) {
    assert.match(box.hardwon(...args), /--on-command 'make wipe' --level deny/);
  }
  box.hardwon("rules", id, "--level", "remind");
  assert.match(
    box.hardwon("diff"),
    /Rules \(1\)\n\n- \*\*Weaker rule: stops the command make wipe\*\*, where before it denies/,
  );
});
