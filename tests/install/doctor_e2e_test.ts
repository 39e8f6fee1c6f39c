import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { AGENTS } from "../../lib/agents/agents.ts";
import { prompt } from "../support/events.ts";
import { STRIPE } from "../support/lessons.ts";
import { DIST, findTool, STORE, test } from "../support/sandbox.ts";
import { PROJECT_SETTINGS, USER_SETTINGS } from "../support/settings.ts";

test("committed hooks beside a user's own pass doctor, and only the first of the two acts", (box) => {
  box.hardwon("init");
  box.hardwon("add", STRIPE);
  box.hardwon("install", "--scope", "project");
  box.hardwon("install");
  box.commit();
  assert.deepEqual(
    JSON.parse(box.hardwon("doctor", "--json")).findings.filter(({ level }) => level !== "ok"),
    [],
  );
  box.settings({ disabledMoments: ["session"] });
  const event = prompt("Stripe webhooks");
  const spoke = [["auto-recall", "--committed"], ["auto-recall"]].map((words) =>
    box.hook(words, event).context !== ""
  );
  assert.deepEqual(spoke, [true, false]);
});

/** The exit code, and each finding that is not fine. */
function doctor(box, ...args) {
  const { code, stdout } = box.run("hardwon", ["doctor", "--json", ...args]);
  const problems = JSON.parse(stdout).findings.filter(({ level }) => level !== "ok");
  assert.ok(problems.every(({ remedy }) => remedy));
  return [code, problems.map(({ level, message }) => `${level}: ${message}`).join("\n")];
}

function assertFinds(box, code, problems) {
  const found = doctor(box);
  assert.match(found[1], problems);
  assert.equal(found[0], code);
}

function healthy(box, ...options) {
  box.hardwon("install", ...options);
  box.hardwon("add", `FACT: ${STRIPE}`);
}

test("all is well after an install, for each agent", (box) => {
  box.write("../home/.codex/config.toml", '[hooks.state.a]\ntrusted_hash = "sha256:0"\n');
  for (const { name: agent } of AGENTS) healthy(box, "--agent", agent);
  assert.deepEqual(doctor(box), [0, ""]);
  assert.match(
    box.hardwon("doctor"),
    /answers a sample event[^]*Codex CLI runs[^]*Gemini CLI runs/,
  );
});

test("no registration is an error, which --fix mends", (box) => {
  box.hardwon("init");
  assertFinds(box, 1, /^error: no hook is registered/);
  assert.deepEqual(doctor(box, "--fix"), [0, ""]);
});

test("a binary that is missing, or does not answer, is an error", (box) => {
  healthy(box);
  box.write(USER_SETTINGS, box.read(USER_SETTINGS).replaceAll(DIST, box.path("../moved")));
  assertFinds(box, 1, /moved\/hardwon is missing/);
  box.write("../moved/hardwon", "#!/bin/sh\nexit 0");
  assertFinds(box, 1, /hardwon does not answer a sample event/);
  assert.deepEqual(doctor(box, "--fix"), [0, ""]);
});

test("settings that Claude Code would skip, or that turn hooks off, are errors", (box) => {
  healthy(box);
  box.write(PROJECT_SETTINGS, { disableAllHooks: true });
  assertFinds(box, 1, /turns all hooks off/);
  box.append(USER_SETTINGS, "// a comment");
  assertFinds(box, 1, /settings.json cannot be used/);
});

test("what leaves hardwon working is a warning", (box) => {
  healthy(box);
  box.hardwon("install", "--scope", "local");
  box.settings({ rotateAbove: 0 });
  box.write(".beads/config.yaml", "");
  box.append(STORE, "{torn\n");
  box.write(".gitignore", ".lavra/\n");
  box.output("auto-recall", []);
  assertFinds(
    box,
    0,
    /twice.*\n.*rotateAbove.*\n.*bd is not.*\n.*unreadable.*\n.*git ignores.*\n.*empty/,
  );
});

test("--fix adds git's rules and makes the lossless repairs", (box) => {
  box.hardwon("install");
  box.seed(STRIPE);
  box.append(STORE, "=======\n");
  assertFinds(box, 0, /conflict marker.*\n.*merge=union/);
  assert.deepEqual(doctor(box, "--fix"), [0, ""]);
});

test("doctor does not run a program that the repository names", (box) => {
  healthy(box);
  box.write("tools/hardwon", `#!/bin/sh\ntouch ${box.path("ran")}`);
  box.write(
    ".claude/settings.local.json",
    box.read(USER_SETTINGS).replaceAll(DIST, box.path("tools")),
  );
  assertFinds(box, 0, /was not run/);
  assert.equal(box.has("ran"), false);
});

test("committed hooks that cannot find the binaries are no reason to uninstall", (box) => {
  healthy(box);
  box.hardwon("install", "--scope", "project");
  box.remove("../bin/hardwon");
  assert.deepEqual(doctor(box), [0, ""]);
});

test("in a sandbox, doctor says what it cannot see", (box) => {
  healthy(box);
  box.write(".claude/keep", "");
  symlinkSync("/dev/null", box.path(PROJECT_SETTINGS));
  const env = { SANDBOX_RUNTIME: "1", XDG_STATE_HOME: box.write("../closed", "") };
  const report = box.output("hardwon", ["doctor"], { env });
  assert.equal(report.match(/cannot be seen from here/g).length, 2);
});

test("a registration that lacks a tool is named, and --fix completes it", (box) => {
  healthy(box);
  box.write(USER_SETTINGS, box.read(USER_SETTINGS).replaceAll("|PowerShell", ""));
  assertFinds(box, 1, /entries that differ/);
  assert.deepEqual(doctor(box, "--fix"), [0, ""]);
});

test("OpenCode without its plugin is an error, which --fix mends", (box) => {
  healthy(box, "--agent", "opencode");
  box.remove("../home/.config/opencode/plugins");
  assertFinds(box, 1, /hardwon.js is missing/);
  assert.deepEqual(doctor(box, "--fix"), [0, ""]);
});

test("a nudge whose tools fit no server is named", (box) => {
  box.write(".mcp.json", { mcpServers: { notes: { command: "npx", args: ["mcpvault", "/v"] } } });
  healthy(box, "--nudge");
  assert.deepEqual(doctor(box), [0, ""]);
  box.settings({ nudgeTools: "mcp__wiki__*" });
  assertFinds(box, 0, /nudgeTools .* fits no MCP server/);
  box.settings({ nudgeTools: "mcp__notes__read*" });
  assert.deepEqual(doctor(box), [0, ""]);
});

test("on a terminal, any command says in one line that the registered program is gone", (box) => {
  healthy(box);
  const onTerminal = () =>
    box.output(findTool("script"), ["-qec", "hardwon recall stripe", "/dev/null"]);
  assert.doesNotMatch(onTerminal(), /is gone/);
  box.write(USER_SETTINGS, box.read(USER_SETTINGS).replaceAll(DIST, "/moved"));
  assert.equal(onTerminal().match(/hardwon is gone\. Run: hardwon doctor --fix/g).length, 1);
  assert.equal(box.run("hardwon", ["recall", "stripe"]).stderr, "");
}, { skip: Deno.build.os !== "linux" || !findTool("script") });

test("doctor says ok of an agent only where nothing is in the hooks' way", (box) => {
  const verdict = (agent) =>
    /^(\w+) +registrations: (.*)/m.exec(box.run("hardwon", ["doctor", "--agent", agent]).stdout)
      .slice(1).join(" ");
  for (const agent of ["opencode", "codex"]) box.hardwon("install", "--agent", agent);
  box.write("../bin/opencode", "#!/bin/sh\necho opencode v2.2.5");
  assert.match(verdict("opencode"), /^ok/);
  box.write("../bin/opencode", "#!/bin/sh\necho opencode v3.0.1");
  assert.match(verdict("opencode"), /^warning .*this is 3.0.1/);
  assert.match(verdict("codex"), /^warning Codex has no approved hook/);
});

test("a repository that git refuses is named with safe.directory", (box) => {
  box.hardwon("init");
  const { stdout } = box.run("hardwon", ["doctor"], {
    env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" },
  });
  assert.match(
    stdout,
    /git refuses this repository: .*dubious ownership.*\n.*--add safe\.directory/,
  );
  assert.doesNotMatch(stdout, /^ok +git/m);
});
