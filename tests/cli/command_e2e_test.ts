import assert from "node:assert/strict";
import process from "node:process";
import { COMMANDS } from "../../cli/commands.ts";
import { STRIPE } from "../support/lessons.ts";
import { CHECKPOINT, findTool, STORE, test } from "../support/sandbox.ts";

test("every subcommand is listed, and has help with examples", (box) => {
  const overview = box.hardwon("--help");
  assert.equal(box.hardwon("help", "--help"), overview);
  for (const name of COMMANDS.keys()) {
    assert.match(overview, new RegExp(`^  ${name} `, "m"));
    assert.match(box.hardwon(name, "--help"), new RegExp(`Examples:\n  hardwon ${name}`));
  }
});

test("a mistake gets its cause and a remedy", (box) => {
  const mistakes = [
    [["recal"], /Did you mean recall\?/],
    [
      ["recall", "--limt", "3"],
      /unknown option '--limt' \(Did you mean --limit\?\)\nSee: hardwon recall --help/,
    ],
    [["add", "x", "--command", "rm"], /Did you mean --on-command\?/],
    [["recall", "--limit"], /'--limit <N>' argument missing/],
    [["recall", "--json=yes"], /unknown option '--json=yes'/],
    [["init", "here"], /too many arguments/],
    [["stats", "--since", "soon"], /--since takes a span/],
    [["add", "x", "--level", "deny"], /--level needs a rule/],
    [["add", "x", "--on-command", "mcp__db__drop"], /MCP tool[^]*own permissions/],
    [["recall", "--limit", "x"], /--limit takes a whole number/],
    [["recall", "x".repeat(10_001)], /limit of 10,000/],
    [["add", "FACT:"], /no text after the prefix/],
    [["add"], /as an argument or on standard input/],
    [["add", "FACT: x", "--bead=--force"], /--bead takes a bead's id/],
    [["add", `FACT: ${"x".repeat(16_385)}`], /limit of 16 KB/],
    [["forget", "abc"], /Start one with: hardwon init/],
    [["install", "--only", "recall"], /--only takes auto-recall/],
  ];
  for (const [args, message] of mistakes) assert.match(box.refusal(args), message);
  assert.equal(box.has(".lavra"), false);
});

test("init starts an empty store, and leaves a full one alone", (box) => {
  box.hardwon("init");
  assert.equal(box.read(STORE), "");
  box.seed(STRIPE);
  box.hardwon("init");
  assert.deepEqual(box.contents(), [STRIPE]);
});

test("add takes arguments or standard input, and stores a lesson once", (box) => {
  assert.match(box.hardwon("add", "FACT: One", "--bead", "shop-1"), /^Stored \w{12} \(fact\)/);
  box.output("hardwon", ["add"], { input: "\ufeffDECISION: Two\r\nlines\r\n" });
  assert.match(box.hardwon("add", "fact:  One "), /^Already stored/);
  assert.match(box.hardwon("add", "SKIP: nothing new"), /^Skipped/);
  assert.deepEqual(
    box.stored().map(({ type, content, bead }) => [type, content, bead]),
    [["fact", "One", "shop-1"], ["decision", "Two\nlines", ""]],
  );
});

test("checkpoint takes arguments or standard input, and git ignores it", (box) => {
  box.hardwon("checkpoint", "First");
  box.output("hardwon", ["checkpoint"], { input: "# Second\n" });
  assert.equal(box.read(CHECKPOINT), "# Second\n");
  assert.equal(box.git("check-ignore", CHECKPOINT), `${CHECKPOINT}\n`);
  assert.match(box.refusal(["checkpoint"], { input: "x".repeat(2 ** 20 + 1) }), /past the limit/);
});

test("a closed pipe ends quietly", (box) => {
  box.seed(...Array.from({ length: 2000 }, (_, at) => `${at} ${"text ".repeat(100)}`));
  // A slow first indexing would report its progress.
  box.recall("warm");
  const line = "set -o pipefail; hardwon recall --limit 2000 | head -c 9";
  const { code, stdout, stderr } = box.run("bash", ["-c", line]);
  assert.deepEqual({ code, stdout, stderr }, { code: 0, stdout: "[LEARNED]", stderr: "" });
});

test("a terminal gets colour and highlighted matches, unless NO_COLOR is set", (box) => {
  box.seed(STRIPE);
  const onTerminal = (env) =>
    box.output(findTool("script"), ["-qec", "hardwon recall webhook", "/dev/null"], { env });
  assert.ok(onTerminal({}).includes("Stripe \x1b[1mwebhooks\x1b[22m arrive"));
  assert.ok(onTerminal({ NO_COLOR: "1" }).startsWith(`[LEARNED] ${STRIPE}`));
}, { skip: process.platform !== "linux" || !findTool("script") });

for (
  const line of [
    "rules 3fa --try ls",
    "rules --check --on-command foo",
    "rules 3fa --off --level deny",
    "export --folder Foo",
    "export --check",
    "recall --stats --type decision",
    "recall --stats postgres",
    "recall --type fact --type decision",
    "forget 3fa --reason --purge",
  ]
) {
  test(`an option that would be ignored is an error: ${line}`, (box) => {
    box.seed("A lesson");
    assert.equal(box.run("hardwon", line.split(" ")).code, 2);
  });
}
