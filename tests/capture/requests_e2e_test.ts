import assert from "node:assert/strict";
import { failed, fileUse, passed } from "../support/events.ts";
import { test } from "../support/sandbox.ts";

const send = (box, event, options) => box.hook("memory-capture", event, options).context;
const NO_MODULE = "ModuleNotFoundError: No module named 'psycopg2'";
const RED_TEST = "FAILED tests/test_cart.py::test_total - assert 3 == 4";
const NO_SHEET = "error: the glyph sheet is not baked";

const fail = (box, error, more) => send(box, failed("pytest tests", error, more));

test("an error about the machine brings the request at once, which claims no fix and offers no rule", (box) => {
  box.seed();
  const request = send(box, failed("uv run pytest", "error: Failed to spawn: `pytest`"));
  assert.match(
    request,
    /^hardwon: no lesson quotes this error\. Once you know its cause.*ignore this/,
  );
  assert.match(request, /\nhardwon add <<'LESSON'\nLEARNED: error: Failed to spawn: `pytest` => </);
  assert.equal(send(box, passed("/usr/bin/python3 -m pytest")), "");
});

test("a failure that a pipe hid brings the request, and a green run that logs an error does not", (box) => {
  box.seed();
  assert.equal(send(box, passed("pytest | tail", `${NO_MODULE}\n9 passed`)), "");
  assert.match(send(box, passed("pytest -q | tail", NO_MODULE)), /LEARNED: ModuleNotFoundError/);
});

test("any other error is asked about when later sessions have it, twice at most", (box) => {
  box.seed();
  const said = ["s1", "s1", "s2", "s3", "s4"].map((session_id) =>
    fail(box, NO_SHEET, { session_id })
  );
  assert.deepEqual(said.map((text) => /an earlier session had it too/.test(text)), [
    false,
    false,
    true,
    true,
    false,
  ]);
});

test("a red test brings no word, also where an earlier session had it", (box) => {
  box.seed();
  const both = (session_id) =>
    box.hook(["auto-recall", "memory-capture"], failed("pytest", RED_TEST, { session_id })).context;
  assert.deepEqual(["s1", "s2"].map(both), ["", ""]);
});

test("an error is asked about once a session, and a session three times", (box) => {
  box.seed();
  const errors = ["alpha", "alpha", "beta", "gamma", "delta"].map((name) =>
    `bash: ${name}: command not found`
  );
  assert.deepEqual(errors.map((error) => fail(box, error) !== ""), [
    true,
    false,
    true,
    true,
    false,
  ]);
});

test("nothing is asked without a store, with the setting off, or where the lesson exists", (box) => {
  assert.equal(fail(box, NO_MODULE), "");
  box.seed(`${NO_MODULE} means that uv was left out`);
  assert.equal(fail(box, NO_MODULE), "");
  box.settings({ askAfterFix: false });
  assert.equal(fail(box, "error: linker `cc` not found"), "");
});

test("the suggested command stores the error's line as text, once it is filled in", (box) => {
  box.seed();
  const error =
    `error: permission denied \x1b[1m"$(touch ran)" 'a' \`b\` ${box.home}/c password=Zq7fake9Lm ${
      "long ".repeat(50)
    }`;
  const [command] = /^hardwon add[^]*/m.exec(fail(box, error));
  assert.match(box.run("sh", ["-c", command]).stderr, /in place of <cause and fix>/);
  const escaped = command.replace("<cause and fix>", "&lt;cause and fix&gt;");
  assert.match(box.run("sh", ["-c", escaped]).stderr, /in place of <cause and fix>/);
  box.output("sh", ["-c", command.replace("<cause and fix>", "use uv")]);
  const [line, cause] = box.contents()[0].split(" => ");
  assert.ok(
    line.startsWith("error: permission denied \"$(touch ran)\" 'a' `b` ~/c password=[REDACTED] "),
    line,
  );
  assert.deepEqual([line.length <= 160, cause, box.has("ran")], [true, "use uv", false]);
});

test("of a failure only its line and its command are kept, without secrets", (box) => {
  box.seed();
  const output = `connecting as zanzibar\nerror: password=Zq7fake9Lm is not valid`;
  send(box, failed("deploy --token ghp_Zq7fake9LmZq7fake9LmZq7fake9LmZq7fak", output));
  const kept = (text) => box.filesWith(text, box.home).length;
  assert.deepEqual(["is not valid", "zanzibar", "Zq7fake"].map(kept), [1, 0, 0]);
});

test("a lesson about something else does not cancel the ask", (box) => {
  box.seed("pytest only finds psycopg2 inside the uv environment");
  assert.match(box.hook("auto-recall", failed("pytest tests", NO_MODULE)).context, /only finds/);
  assert.match(fail(box, NO_MODULE), /LEARNED: ModuleNotFoundError/);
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
