import assert from "node:assert/strict";
import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { HOOK_NAMES } from "../../lib/project/catalogue.ts";
import { comment } from "../support/events.ts";
import { DIST, test } from "../support/sandbox.ts";
import {
  entriesIn,
  programsIn,
  PROJECT_SETTINGS,
  settingsWith,
  USER_SETTINGS,
} from "../support/settings.ts";

const FOUR = ["auto-recall", "memory-capture", "subagent-wrapup", "teammate-idle-check"];
const THEIRS = { model: "opus", ...settingsWith({ SessionStart: "/opt/other/auto-recall" }) };

test("install registers four hooks by absolute path, and says what comes next", (box) => {
  const report = box.hardwon("install");
  assert.deepEqual(programsIn(box), FOUR);
  assert.ok(entriesIn(box).every(({ command, args }) => command.startsWith(DIST) && !args));
  for (const said of ["+ auto-recall on SessionStart", "next session", "hardwon init", "add:*)"]) {
    assert.ok(report.includes(said), said);
  }
  const first = box.read(USER_SETTINGS);
  assert.match(box.hardwon("install"), /is up to date/);
  assert.equal(box.read(USER_SETTINGS), first);
  box.hardwon("uninstall");
  assert.equal(box.has("../home/.claude"), false);
});

test("the nudge comes with an Obsidian server or --nudge, and --only picks a subset", (box) => {
  box.hardwon("install", "--only", "memory-capture", "--nudge");
  assert.deepEqual(programsIn(box), ["knowledge-capture-nudge", "memory-capture"]);
  box.hardwon("install", "--only", "auto-recall");
  assert.deepEqual(programsIn(box), ["auto-recall"]);
  box.write("../home/.claude/.claude.json", { mcpServers: { "mcp-obsidian": {} } });
  box.hardwon("install");
  assert.equal(programsIn(box).length, 5);
});

const STYLES = {
  "tabs and CRLF": `${JSON.stringify(THEIRS, null, "\t")}\n`.replaceAll("\n", "\r\n"),
  "one line": JSON.stringify(THEIRS),
  "a BOM": `\ufeff${JSON.stringify(THEIRS, null, 4)}`,
  "empty lists": '{ "hooks": { "SessionStart": [ ] } }\n',
  "nothing in it": "",
};

for (const [style, text] of Object.entries(STYLES)) {
  test(`uninstall gives back a file with ${style} byte for byte`, (box) => {
    chmodSync(box.write(USER_SETTINGS, text), 0o640);
    box.hardwon("install");
    box.hardwon("install", "--nudge");
    assert.equal(programsIn(box).length, 5);
    assert.doesNotMatch(box.read(USER_SETTINGS), text.includes("\r") ? /[^\r]\n/ : /\r/);
    box.hardwon("uninstall");
    assert.equal(box.read(USER_SETTINGS), text);
    assert.equal(statSync(box.path(USER_SETTINGS)).mode & 0o777, 0o640);
  });
}

test("edits made after the install stay, with or without the install record", (box) => {
  for (const losesRecord of [false, true]) {
    const before = box.read(box.write(USER_SETTINGS, THEIRS));
    box.hardwon("install");
    box.write(USER_SETTINGS, box.read(USER_SETTINGS).replace("opus", "sonnet"));
    if (losesRecord) box.remove("../home/.local");
    box.hardwon("uninstall");
    assert.equal(box.read(USER_SETTINGS), before.replace("opus", "sonnet"));
  }
});

test("--dry-run changes nothing", (box) => {
  assert.match(box.hardwon("install", "--dry-run"), /^Would change/);
  assert.equal(box.has(USER_SETTINGS), false);
  box.hardwon("install");
  assert.match(
    box.hardwon("uninstall", "--dry-run"),
    /- auto-recall, memory-capture on PostToolUse/,
  );
  assert.deepEqual(programsIn(box), FOUR);
});

test("CLAUDE_CONFIG_DIR is honoured, and a symlinked file stays a link", (box) => {
  box.write("../config/keep", "");
  symlinkSync(box.write("../dotfiles/claude.json", {}), box.path("../config/settings.json"));
  box.output("hardwon", ["install"], { env: { CLAUDE_CONFIG_DIR: box.path("../config") } });
  assert.ok(lstatSync(box.path("../config/settings.json")).isSymbolicLink());
  assert.deepEqual(programsIn(box, "../dotfiles/claude.json"), FOUR);
});

test("a broken or read-only file is left alone, with the cause and the JSON to paste", (box) => {
  const files = [
    ['{\n  // mine\n  "model": "opus"\n}', 0o644, /on line 2/],
    ['{"hooks": []}', 0o644, /"hooks" is not an object/],
    ["{}", 0o444, /read-only/],
  ];
  for (const [text, mode, cause] of files) {
    chmodSync(box.write(USER_SETTINGS, text), mode);
    const message = box.refusal(["install"]);
    assert.match(message, cause);
    assert.ok(JSON.parse(message.slice(message.indexOf("\n{"))).hooks.SessionStart);
    assert.equal(box.read(USER_SETTINGS), text);
  }
});

test("project scope holds no path, and is silent for a teammate without hardwon", (box) => {
  box.hardwon("install", "--scope", "project");
  assert.ok(!box.read(PROJECT_SETTINGS).includes(DIST));
  const entries = entriesIn(box, PROJECT_SETTINGS);
  assert.deepEqual(entries.filter(({ args }) => args), []);
  // Lavra's check-memory.sh deletes a hook whose command has one of these names.
  assert.doesNotMatch(
    entriesIn(box, PROJECT_SETTINGS).map(({ command }) => command).join(),
    new RegExp(FOUR.join("|")),
  );
  box.remove("../bin/hardwon");
  const shell = ["-c", entries.find(({ command }) => /capture/.test(command)).command];
  const input = box.payload(comment("FACT: From `touch ran`"));
  const { code, stdout, stderr } = box.run("sh", shell, { input });
  assert.deepEqual([code, stdout, stderr, box.contents()], [0, "", "", []]);
  box.output("sh", shell, { input, env: { PATH: `${box.bin}:${DIST}` } });
  assert.deepEqual([box.contents(), box.has("ran")], [["From `touch ran`"], false]);
});

const HAND_WIRED = {
  "a bare name": { command: "auto-recall" },
  "a path that may fail": { command: `${DIST}/auto-recall || true` },
  "a wrapper": { command: "timeout 5 ~/.local/bin/auto-recall" },
  "the hook command": { command: "hardwon hook auto-recall" },
  "no shell": { command: `${DIST}/auto-recall`, args: [] },
  "a script": {
    command: "sh",
    args: ["-c", 'hook=$(command -v auto-recall) || exit 0; exec "$hook"'],
  },
  "a path that is gone": { command: "/moved/away/auto-recall", timeout: 30 },
};

for (const [form, entry] of Object.entries(HAND_WIRED)) {
  test(`an entry written by hand with ${form} fails doctor, and is replaced`, (box) => {
    for (const mend of ["install --scope project", "doctor --fix"]) {
      box.write(PROJECT_SETTINGS, {
        hooks: { SessionStart: [{ hooks: [{ type: "command", ...entry }] }] },
      });
      const { code, stdout } = box.run("hardwon", ["doctor"]);
      assert.equal(code, 1);
      assert.match(
        stdout,
        /^error .*entries that differ.*\n.*install --scope project, and commit/m,
      );
      box.hardwon(...mend.split(" "));
      const onStart = entriesIn(box, PROJECT_SETTINGS).filter(({ event }) =>
        event === "SessionStart"
      );
      assert.deepEqual(onStart.map(({ command }) => command.includes("command -v hardwon")), [
        true,
      ]);
    }
  });
}

test("an entry that only uses the command is the user's own", (box) => {
  box.write(USER_SETTINGS, settingsWith({ PreCompact: "hardwon checkpoint < plan.md" }));
  box.hardwon("install");
  assert.match(box.read(USER_SETTINGS), /hardwon checkpoint/);
});

const SETTINGS_FILES = {
  "--scope user": USER_SETTINGS,
  "--scope local": ".claude/settings.local.json",
  "--scope project": PROJECT_SETTINGS,
  "--agent codex": "../home/.codex/hooks.json",
  "--agent gemini": "../home/.gemini/settings.json",
  "--agent copilot": "../home/.copilot/hooks/hardwon.json",
  "--agent opencode": "../home/.config/opencode/hardwon.json",
};

for (const [target, file] of Object.entries(SETTINGS_FILES)) {
  test(`${target} has one line an event, which no state of the binary can fail`, (box) => {
    box.hardwon("install", ...target.split(" "));
    const entries = entriesIn(box, file);
    assert.equal(new Set(entries.map(({ event }) => event)).size, entries.length);
    const line = entries[0].command.replace(DIST, box.bin);
    box.remove("../bin/hardwon");
    for (
      const program of [
        undefined,
        "not executable",
        "#!/bin/sh\nkill -ABRT $$",
        "#!/bin/sh\necho no >&2; exit 2",
      ]
    ) {
      box.remove("../bin/hardwon");
      if (program) box.write("../bin/hardwon", program);
      const { code, stdout } = box.run("sh", ["-c", line]);
      assert.deepEqual([code, /"(?:decision|permissionDecision)"/.test(stdout)], [0, false]);
    }
  });

  test(`${target} with an entry for each hook is upgraded`, (box) => {
    box.hardwon("install", ...target.split(" "));
    const current = box.read(file);
    const hooks = Object.entries(JSON.parse(current).hooks).map(([event, [group]]) => [
      event,
      / hook (.*?) (?:--committed )?2>/.exec(group.hooks[0].command)[1].split(" ").map((name) => ({
        ...group,
        hooks: [{
          ...group.hooks[0],
          command: file === PROJECT_SETTINGS
            ? `hook=$(command -v ${name}) || exit 0; exec "$hook"`
            : `${DIST}/${name}`,
        }],
      })),
    ]);
    box.write(file, { hooks: Object.fromEntries(hooks) });
    box.hardwon("install", ...target.split(" "));
    assert.deepEqual(JSON.parse(box.read(file)), JSON.parse(current));
  });
}

test("a hook's --help shows entries that work by hand, and that doctor accepts", (box) => {
  const help = box.output("memory-capture", ["--help"]);
  box.write(USER_SETTINGS, help.slice(help.indexOf("\n{")));
  box.output("sh", ["-c", entriesIn(box)[0].command], {
    input: box.payload(comment("FACT: By hand")),
  });
  assert.deepEqual(box.contents(), ["By hand"]);
  box.hardwon("doctor");
});

test("local scope writes settings.local.json", (box) => {
  box.hardwon("install", "--scope", "local");
  assert.deepEqual(programsIn(box, ".claude/settings.local.json"), FOUR);
});

test("Codex and Gemini get the hooks that they have events for, and their approval step", (box) => {
  const commented = '{\n  // mine\n  "theme": "dark" // too\n}\n';
  box.write("../home/.gemini/settings.json", commented);
  assert.match(box.hardwon("install", "--agent", "codex"), /type \/hooks/);
  assert.deepEqual(programsIn(box, "../home/.codex/hooks.json"), FOUR.slice(0, 3));
  assert.match(
    box.hardwon("install", "--agent", "gemini"),
    /auto-recall, memory-capture\.[^]*trust/,
  );
  assert.match(box.read("../home/.gemini/settings.json"), /mine[^]*"timeout": 30000[^]*too/);
  for (const agent of ["codex", "gemini"]) box.hardwon("uninstall", "--agent", agent);
  assert.equal(box.read("../home/.gemini/settings.json"), commented);
  assert.equal(box.has("../home/.codex"), false);
});

test("an install through links registers the links", (box) => {
  for (const hook of HOOK_NAMES) symlinkSync(join(DIST, hook), join(box.bin, hook));
  box.output("sh", ["-c", "hardwon install"]);
  assert.ok(entriesIn(box).every(({ command }) => command.startsWith(box.bin)));
});

test("uninstall names the agents that still have the hooks", (box) => {
  for (const agent of ["claude", "codex"]) box.hardwon("install", "--agent", agent);
  assert.match(box.hardwon("uninstall"), /Codex CLI still runs.*hardwon uninstall --agent codex/);
});

test("--allow writes the allow rules, and uninstall takes out just those", (box) => {
  box.write(USER_SETTINGS, { permissions: { allow: ["Bash(hardwon show:*)"] } });
  const allowed = () => JSON.parse(box.read(USER_SETTINGS)).permissions.allow;
  box.hardwon("install", "--allow");
  assert.deepEqual(allowed(), ["show", "add", "recall"].map((name) => `Bash(hardwon ${name}:*)`));
  box.append(USER_SETTINGS, "\n");
  box.hardwon("uninstall");
  assert.deepEqual(allowed(), ["Bash(hardwon show:*)"]);
});

test("--agent all takes each agent that is found, and uninstall leaves nothing of it", (box) => {
  assert.match(box.refusal(["install", "--agent", "all"]), /no agent .* was found/);
  box.write("../home/.copilot/config.json", {});
  box.write("../bin/opencode", "#!/bin/sh");
  assert.deepEqual(
    box.hardwon("install", "--agent", "all").match(/(?<=Registered with ).*?(?=:)/g),
    ["Copilot CLI", "OpenCode"],
  );
  box.hardwon("uninstall", "--agent", "all");
  assert.deepEqual([".copilot", ".config"].map((name) => readdirSync(join(box.home, name))), [[
    "config.json",
  ], []]);
});

test("install leaves the neighbouring settings as they were typed", (box) => {
  const neighbours = [
    '"permissions": {"allow": ["Bash(ls)",   "Read"]}',
    '"env":{ "A":"1" }',
    '"Stop": [ {"hooks": [{"type": "command", "command": "./notify"}]} ]',
    '{"hooks": [{"type": "command",  "command": "./greet"}]}',
  ];
  const [permissions, env, stop, greet] = neighbours;
  box.write(
    USER_SETTINGS,
    `{\n  ${permissions},\n  "hooks": {\n    ${stop},\n    "SessionStart": [${greet}]\n  },\n  ${env}\n}\n`,
  );
  box.hardwon("install");
  assert.ok(programsIn(box).includes("auto-recall"));
  assert.deepEqual(neighbours.filter((text) => !box.read(USER_SETTINGS).includes(text)), []);
});
