import assert from "node:assert/strict";
import { failed, fileUse, passed } from "../support/events.ts";
import { test } from "../support/sandbox.ts";

const send = (box, event, options) => box.hook("memory-capture", event, options).context;
const NO_MODULE = "ModuleNotFoundError: No module named 'psycopg2'";
const RED_TEST = "FAILED tests/test_cart.py::test_total - assert 3 == 4";
const edit = (more) => fileUse("/shop/cart.py", "Edit", more);

/** What the last of these events is answered with. */
function play(box, ...events) {
  return events.map((event) => send(box, event)).at(-1);
}

function reword(box, error, more) {
  return play(box, failed("pytest tests", error, more), passed("uv run pytest tests", "", more));
}

const STORIES = [
  ["a reworded command passes", true, failed("pytest -q", NO_MODULE), passed("uv run pytest -q")],
  [
    "the failure was hidden",
    true,
    passed("pytest -q | tail", NO_MODULE),
    passed("uv run pytest -q"),
  ],
  ["one command fails twice", true, failed("make", "boom"), failed("make", "boom"), passed("make")],
  ["an edit turns a test green", false, failed("pytest", RED_TEST), edit(), passed("pytest")],
  ["another command passes", false, failed("pytest -q", NO_MODULE), passed("git status")],
  [
    "a green run logs an error",
    false,
    passed("pytest | tail", `${NO_MODULE}\n9 passed`),
    passed("uv run pytest"),
  ],
  [
    "another context passes",
    false,
    failed("pytest", NO_MODULE, { agent_id: "a1" }),
    passed("uv run pytest"),
  ],
];

for (const [story, asks, ...events] of STORIES) {
  test(`${asks ? "a" : "no"} lesson is asked for when ${story}`, (box) => {
    box.seed();
    assert.equal(play(box, ...events).includes("LEARNED:"), asks);
  });
}

test("a red test is asked about when a later session has it too", (box) => {
  box.seed();
  const session = (more) =>
    play(box, failed("pytest", RED_TEST, more), edit(more), passed("pytest", "", more));
  assert.equal(session({}), "");
  assert.match(session({ session_id: "s2" }), /an earlier session had too/);
});

test("an error is asked about once a session, and a session three times", (box) => {
  box.seed();
  const errors = ["alpha", "alpha", "beta", "gamma", "delta"].map((name) =>
    `error: no ${name} here`
  );
  assert.deepEqual(errors.map((error) => reword(box, error) !== ""), [
    true,
    false,
    true,
    true,
    false,
  ]);
});

test("nothing is asked without a store, with the setting off, or where the lesson exists", (box) => {
  assert.equal(reword(box, NO_MODULE), "");
  box.seed(`${NO_MODULE} means that uv was left out`);
  assert.equal(reword(box, NO_MODULE), "");
  box.settings({ askAfterFix: false });
  assert.equal(reword(box, "error: linker `cc` not found"), "");
});

test("the suggested command stores the error's line as text, once it is filled in", (box) => {
  box.seed();
  const error = `error: \x1b[1m"$(touch ran)" 'a' \`b\` ${box.home}/c password=Zq7fake9Lm ${
    "long ".repeat(50)
  }`;
  const [command] = /^hardwon add[^]*/m.exec(reword(box, error));
  assert.match(box.run("sh", ["-c", command]).stderr, /in place of <cause and fix>/);
  const escaped = command.replace("<cause and fix>", "&lt;cause and fix&gt;");
  assert.match(box.run("sh", ["-c", escaped]).stderr, /in place of <cause and fix>/);
  box.output("sh", ["-c", command.replace("<cause and fix>", "use uv")]);
  const [line, cause] = box.contents()[0].split(" => ");
  assert.ok(line.startsWith("error: \"$(touch ran)\" 'a' `b` ~/c password=[REDACTED] "), line);
  assert.deepEqual([line.length <= 160, cause, box.has("ran")], [true, "use uv", false]);
});

test("of a failure only its line and its command are kept, without secrets", (box) => {
  box.seed();
  const output = `connecting as zanzibar\nerror: password=Zq7fake9Lm is not valid`;
  play(box, failed("deploy --token ghp_Zq7fake9LmZq7fake9LmZq7fake9LmZq7fak", output));
  const kept = (text) => box.filesWith(text, box.home).length;
  assert.deepEqual(["is not valid", "zanzibar", "Zq7fake"].map(kept), [2, 0, 0]);
});

test("a lesson about something else does not cancel the ask", (box) => {
  box.seed("pytest only finds psycopg2 inside the uv environment");
  assert.match(box.hook("auto-recall", failed("pytest tests", NO_MODULE)).context, /only finds/);
  assert.match(reword(box, NO_MODULE), /LEARNED: ModuleNotFoundError/);
});

test("the rule that an ask offers stops the failed form, and spares the one that passed", (box) => {
  box.seed();
  const [command] = /^hardwon add[^]*/m.exec(reword(box, NO_MODULE));
  box.sh(command.replace("<cause and fix>", "use uv"));
  const isStopped = (line) => box.hardwon("rules", "--json", "--try", line) !== "";
  assert.deepEqual(["pytest -x other", "uv run pytest tests"].map(isStopped), [true, false]);
});

test("a private note that may hold for the team is offered for sharing, and not copied", (box) => {
  box.seed();
  const save = (type) => {
    const content = `---\nname: x\nmetadata:\n  type: ${type}\n---\nUse uv`;
    const file_path = box.write(`../home/.claude/projects/-shop/memory/${type}.md`, content);
    return send(box, fileUse(file_path, "Write", { tool_input: { file_path, content } }));
  };
  assert.match(save("feedback"), /^That note is private.*hardwon add[^\n]*$/);
  assert.deepEqual([save("feedback"), save("user"), box.contents()], ["", "", []]);
});
