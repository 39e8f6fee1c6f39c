import assert from "node:assert/strict";
import { globSync, linkSync, readdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { HOOK_NAMES } from "../../lib/project/catalogue.ts";
import { VERSION } from "../../lib/support/version.ts";
import { beforeCommand, comment, passed, prompt, sessionStart } from "../support/events.ts";
import { ruled, SHOP, WIPES } from "../support/lessons.ts";
import { SILENT, STORE, test } from "../support/sandbox.ts";

const BAD_INPUTS = [
  ["", /empty/],
  ['{"hook_event_name": "Sess', /not a JSON object/],
  ["[1]", /not a JSON object/],
  [new Uint8Array([0xff, 0xfe, 0]), /not a JSON object/],
  ['{"hook_event_name":"Teleport","session_id":"s"}', /unknown event "Teleport"/],
  ['{"hook_event_name":"UserPromptSubmit","prompt":5}', /no "prompt" text/],
  ["[".repeat(500_000) + "]".repeat(500_000), /not a JSON object/],
  [" ".repeat(32 * 2 ** 20 + 1), /limit of 32 MB/],
];

for (const name of HOOK_NAMES) {
  test(`${name} exits 0 on bad input, prints nothing and logs the cause`, (box) => {
    for (const [input] of BAD_INPUTS) {
      const { code, stdout, stderr } = box.run(name, [], { input });
      assert.deepEqual({ code, stdout, stderr }, { code: 0, stdout: "", stderr: "" });
    }
    const faults = box.logged("fault");
    assert.equal(faults.length, BAD_INPUTS.length);
    BAD_INPUTS.forEach(([, cause], at) => assert.match(faults[at], cause));
  });

  test(`${name} has --help and --version, and never exits 2`, (box) => {
    assert.equal(box.output(name, ["--version"]), `${name} ${VERSION}\n`);
    assert.match(box.output(name, ["--help"]), new RegExp(`Usage: ${name}`));
    assert.equal(box.output(name, ["--nonsense"]), "");
  });
}

test("a setting turns a hook off in one project", (box) => {
  box.settings({ disabledHooks: ["memory-capture"] });
  assert.deepEqual(box.hook("memory-capture", comment("FACT: Not wanted here")), SILENT);
  assert.equal(box.has(STORE), false);
});

test("a bad setting is logged by name, and the hook goes on", (box) => {
  box.settings('\ufeff{ // ours\r\n"rotateAbove": "many", "colour": 1, }');
  box.hook("memory-capture", comment("FACT: Stored all the same"));
  assert.deepEqual(box.contents(), ["Stored all the same"]);
  assert.match(box.logged("fault").join("\n"), /rotateAbove must be.*\n.*no setting "colour"/);
});

test("a hook that keeps failing tells the user once a session", (box) => {
  box.write(`${STORE}/in-the-way`, "");
  const notices = Array.from(
    { length: 5 },
    () => box.hook("auto-recall", prompt("postgres migration")).notice,
  );
  assert.deepEqual(notices.map(Boolean), [false, false, true, false, false]);
  assert.match(notices[2], /^hardwon: auto-recall keeps failing: .*Run: hardwon doctor$/);
});

test("a repository's Bun and dotenv files run no code and set nothing", (box) => {
  box.write("bunfig.toml", 'preload = ["./preload.js"]\n');
  box.write("preload.js", 'require("fs").writeFileSync("ran", "")');
  box.write(".env", `CLAUDE_PROJECT_DIR=${box.home}\n`);
  box.hook("memory-capture", comment("FACT: Stays in the project"));
  assert.equal(box.has("ran"), false);
  assert.deepEqual(box.contents(), ["Stays in the project"]);
});

test("state and cache are private, and a session id is never a path", (box) => {
  box.seed("The postgres migration needs a lock timeout");
  const session = { session_id: "../../../../../escaped" };
  assert.match(box.hook("auto-recall", sessionStart("startup", session)).context, /lock timeout/);
  box.hook("knowledge-capture-nudge", prompt("hello", session));
  const made = readdirSync(box.home, { recursive: true }).filter((name) => name !== ".gitconfig");
  assert.ok(made.some((name) => name.endsWith(".sqlite")));
  assert.deepEqual(made.filter((name) => statSync(join(box.home, name)).mode & 0o077), []);
  const all = readdirSync(box.root, { recursive: true });
  assert.deepEqual(all.filter((name) => name.includes("escaped")), []);
});

test("without a usable state or cache folder, capture and recall still work", (box) => {
  const file = box.write("../not-a-folder", "");
  const env = { XDG_STATE_HOME: file, XDG_CACHE_HOME: file };
  assert.deepEqual(box.hook("memory-capture", comment("FACT: Needs no home"), { env }), SILENT);
  assert.match(box.hook("auto-recall", sessionStart(), { env }).context, /Needs no home/);
});

test("events that cannot be read count as faults", (box) => {
  const renamed = { hook_event_name: "UserPromptSubmit", user_prompt: "hello" };
  const notices = [1, 2, 3, 4].map(() => Boolean(box.hook("auto-recall", renamed).notice));
  assert.deepEqual(notices, [false, false, true, false]);
});

test("without a usable state folder a prompt is answered, and the index stays", (box) => {
  box.seed(...SHOP);
  box.recall();
  const [index] = globSync(`${box.home}/.cache/hardwon/*.sqlite`);
  linkSync(index, box.path("../same-index"));
  const env = { XDG_STATE_HOME: box.write("../not-a-folder", "") };
  assert.match(box.hook("auto-recall", prompt("Stripe webhooks"), { env }).context, /twice/);
  assert.equal(statSync(index).nlink, 2);
});

test("HARDWON_DISABLE=1 turns every hook off", (box) => {
  const env = { HARDWON_DISABLE: "1" };
  box.seed("Old");
  assert.deepEqual(box.hook("auto-recall", sessionStart(), { env }), SILENT);
  box.hook("memory-capture", comment("FACT: New"), { env });
  for (const name of HOOK_NAMES) box.output(name, [], { env });
  assert.deepEqual([box.contents(), box.logged("fault")], [["Old"], []]);
});

test("marks and indexes that are a month old are pruned", (box) => {
  box.seed("One");
  const old = [
    "../home/.local/state/claude/hardwon/sessions/old",
    "../home/.cache/hardwon/old.sqlite",
  ];
  for (const path of old) utimesSync(box.write(path, ""), 1000, 1000);
  box.hook("auto-recall", sessionStart());
  assert.deepEqual(old.filter((path) => box.has(path)), []);
});

test("events from a client that is not served are ignored, and noted once", (box) => {
  const event = { hookEventName: "beforeShellExecution", cwd: box.project };
  for (const name of HOOK_NAMES) assert.deepEqual(box.hook(name, event), SILENT);
  assert.deepEqual([box.logged("fault"), box.logged("ignored").length], [[], 1]);
});

test("HARDWON_DISABLE=no leaves the hooks on", (box) => {
  box.seed("Old");
  for (const HARDWON_DISABLE of ["no", "OFF", "0"]) {
    const event = sessionStart("startup", { session_id: HARDWON_DISABLE });
    assert.match(box.hook("auto-recall", event, { env: { HARDWON_DISABLE } }).context, /Old/);
  }
});

test("the hooks that your settings and the project's disable are both off", (box) => {
  box.seed("Old");
  box.write("../home/.config/hardwon/config.jsonc", { disabledHooks: ["auto-recall"] });
  box.settings({ disabledHooks: ["memory-capture"] });
  assert.deepEqual(box.hook("auto-recall", sessionStart()), SILENT);
  box.hook("memory-capture", comment("FACT: New"));
  assert.deepEqual(box.contents(), ["Old"]);
});

test("a run prunes a bounded share of what has aged out, and later runs the rest", (box) => {
  box.seed("One");
  const sessions = "../home/.local/state/claude/hardwon/sessions";
  for (let at = 0; at < 30; at++) utimesSync(box.write(`${sessions}/old${at}`, ""), 1000, 1000);
  const left = ["a", "b"].map((session_id) => {
    box.hook("auto-recall", sessionStart("startup", { session_id }));
    return readdirSync(box.path(sessions)).filter((name) => name.startsWith("old")).length;
  });
  assert.deepEqual(left, [10, 0]);
});

test("VS Code's events are ignored, and logged once", (box) => {
  box.seed(ruled(WIPES, "command", "wipe", { level: "deny" }));
  const event = beforeCommand("wipe", {
    tool_name: "run_in_terminal",
    timestamp: "2026-03-09T10:00:00Z",
  });
  assert.deepEqual([box.hook("auto-recall", event), box.hook("auto-recall", event)], [
    SILENT,
    SILENT,
  ]);
  assert.deepEqual(box.logged("ignored"), ["events from VS Code, which hardwon does not serve"]);
});

test("an output's side file is read only from the client's own folder", (box) => {
  box.seed("error: the glyph sheet is not baked => bake it");
  const contextFor = (path) => {
    const tool_response = {
      stdout: "1\n2",
      persistedOutputPath: box.write(path, "error: the glyph sheet is not baked"),
    };
    return box.hook("auto-recall", passed("make | cat", "", { tool_response })).context;
  };
  assert.equal(contextFor("../elsewhere.txt"), "");
  assert.match(contextFor("../home/.claude/projects/shop/s1/tool-results/a.txt"), /bake it/);
});
