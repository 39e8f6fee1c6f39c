/** The Windows archive as a user gets it. Bun's own Windows build runs this, under Wine or on Windows. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import * as fs from "node:fs";
import { unzipSync } from "fflate";
import { VERSION } from "../../lib/support/version.ts";

const STORE = ".lavra/memory/knowledge.jsonl";
const NAME = `hardwon-${VERSION}-windows-x64`;
const ERROR = "Error: Cannot find module '@shop/core'";

const root = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), "hardwon-")));
// Under Wine, Bun cannot remove a folder whose name starts with a dot.
after(() => fs.promises.rm(root, { recursive: true }).catch(() => {}));

function write(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
  return path;
}

for (const [path, bytes] of Object.entries(unzipSync(fs.readFileSync(`dist/${NAME}.zip`)))) {
  write(join(root, "my tools", path), bytes);
}
const BIN = join(root, "my tools", NAME, "bin");

function newProject() {
  const home = fs.mkdtempSync(join(root, "home"));
  const cwd = join(home, "café shop");
  const tools = join(home, "tools");
  write(join(cwd, "src/gen/api.ts"), "");
  const env = {
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: join(home, ".claude"),
    PATH: `${BIN};${tools};${process.env.SystemRoot}\\system32`,
    PATHEXT: ".COM;.EXE;.BAT;.CMD",
    SystemRoot: process.env.SystemRoot,
  };
  const run = (args, input = "") => {
    const { status, stdout, stderr } = spawnSync(join(BIN, "hardwon.exe"), args, {
      cwd,
      env,
      input,
      encoding: "utf8",
    });
    assert.equal(status, 0, `${args.join(" ")}: ${stdout}${stderr}`);
    return stdout;
  };
  const hardwon = (...args) => run(args);
  hardwon("init");
  return {
    home,
    cwd,
    tools,

    hardwon,
    start: (...args) =>
      new Promise((end) =>
        spawn(join(BIN, "hardwon.exe"), args, { cwd, env, stdio: "ignore" }).on("close", end)
      ),
    read: (path) => fs.readFileSync(join(cwd, path), "utf8"),
    hook(name, hook_event_name, fields) {
      const event = {
        hook_event_name,
        session_id: crypto.randomUUID(),
        prompt_id: crypto.randomUUID(),
        cwd,
        ...fields,
      };
      const reply = run(["hook", name], JSON.stringify(event));
      assert.doesNotMatch(hardwon("log", "--all", "--json"), /"fault"/);
      return reply;
    },
  };
}

const check = (name, body) => test(name, { timeout: 180_000 }, () => body(newProject()));
const powerShell = (command) => ({
  tool_name: "PowerShell",
  tool_input: { command },
  tool_use_id: crypto.randomUUID(),
});

check("install, doctor and uninstall work for each agent", ({ hardwon, home }) => {
  const settings = write(join(home, ".claude/settings.json"), '{\r\n  "model": "opus"\r\n}\r\n');
  const before = fs.readFileSync(settings, "utf8");
  for (const agent of ["claude", "codex", "gemini", "copilot", "opencode", "cursor"]) {
    hardwon("install", "--agent", agent);
  }
  const installed = fs.readFileSync(settings, "utf8");
  assert.match(installed, /hardwon\.exe.* hook auto-recall/);
  hardwon("install");
  assert.equal(fs.readFileSync(settings, "utf8"), installed);
  assert.equal(JSON.parse(hardwon("doctor", "--json")).ok, true);
  const named = spawnSync(join(home, ".local/bin/auto-recall.exe"), ["--help"], {
    encoding: "utf8",
  });
  assert.match(named.stdout, /hook auto-recall/);
  hardwon("uninstall", "--agent", "all");
  assert.equal(fs.readFileSync(settings, "utf8"), before);
});

check("a lesson comes on a prompt, a failure and a file", ({ hardwon, hook, cwd }) => {
  hardwon("add", `${ERROR} => run make build first`);
  hardwon("add", "ECONNRESET from the tax service means its sandbox is asleep");
  hardwon("add", "src/gen/api.ts is generated from the schema");
  assert.match(
    hook("auto-recall", "UserPromptSubmit", { prompt: "why ECONNRESET from the tax service?" }),
    /asleep/,
  );
  assert.match(
    hook("auto-recall", "PostToolUseFailure", {
      ...powerShell("pnpm.cmd test"),
      error: `Exit code 1\r\n${ERROR}\r\n`,
    }),
    /make build/,
  );
  const file_path = join(cwd, "src\\gen\\api.ts").replace(/^\w/, (drive) => drive.toLowerCase());
  assert.match(
    hook("auto-recall", "PostToolUse", { tool_name: "Read", tool_input: { file_path } }),
    /generated/,
  );
});

check("a failure brings a request in PowerShell", ({ hook }) => {
  const reply = hook("memory-capture", "PostToolUseFailure", {
    ...powerShell("pip install httpx"),
    error: "Exit code 1\nerror: externally-managed-environment",
  });
  assert.match(
    JSON.parse(reply).hookSpecificOutput.additionalContext,
    /@'\nLEARNED: .*\n'@ \| hardwon add/m,
  );
});

check("rules stop PowerShell and a write, in either letter case", ({ hardwon, hook, cwd }) => {
  hardwon("add", "It loses work", "--on-command", "git reset --hard", "--level", "deny");
  hardwon("add", "Edit the schema", "--on-file", "src/gen/**", "--level", "deny");
  const writing = (file_path) => ({ tool_name: "Write", tool_input: { file_path, content: "x" } });
  const calls = [
    [powerShell('cd "C:\\work\\"; echo hi'), false],
    [powerShell(`cd "${cwd}\\"; & git.exe reset \`\r\n --hard`), true],
    [powerShell("set-content src\\gen\\api.ts x"), true],
    [writing(join(cwd, "src\\gen\\api.ts")), true],
    [writing(join(cwd.toUpperCase(), "SRC\\Gen\\api.ts")), true],
    [writing(join(cwd, "src\\cart.ts")), false],
  ];
  assert.deepEqual(
    calls.map((
      [call],
    ) => [call, hook("auto-recall", "PreToolUse", call).includes("stopped this call")]),
    calls,
  );
});

check("the store has line feeds and forward slashes", ({ hardwon, read }) => {
  hardwon("add", "src/gen/api.ts is generated", "--on-file", "src\\gen\\**");
  const { files, rules } = JSON.parse(read(STORE));
  assert.deepEqual([files, rules[0].pattern, read(STORE).includes("\r")], [
    ["src/gen/api.ts"],
    "src/gen/**",
    false,
  ]);
  assert.match(read(".lavra/.gitattributes"), /eol=lf/);
});

check("scan finds an error of two sessions", ({ hardwon, home, cwd }) => {
  for (const sessionId of ["a", "b"]) {
    const rows = [
      {
        type: "assistant",
        message: {
          content: [{
            type: "tool_use",
            id: sessionId,
            name: "PowerShell",
            input: { command: "pnpm test" },
          }],
        },
      },
      {
        type: "user",
        message: {
          content: [{
            type: "tool_result",
            tool_use_id: sessionId,
            is_error: true,
            content: `Exit code 1\n${ERROR}`,
          }],
        },
      },
    ].map((row) =>
      JSON.stringify({
        ...row,
        uuid: crypto.randomUUID(),
        sessionId,
        cwd,
        timestamp: new Date().toISOString(),
      })
    );
    write(join(home, `.claude/projects/shop/${sessionId}.jsonl`), `${rows.join("\n")}\n`);
  }
  const { error, sessions } = JSON.parse(hardwon("scan", "--json"));
  assert.deepEqual([error, sessions], [ERROR, 2]);
});

check(
  "six writers lose no lesson, through rotations and beside a reader",
  async ({ hardwon, start, cwd }) => {
    write(join(cwd, ".lavra/config/hardwon.jsonc"), '{"rotateAbove":10,"rotateOldest":5}');
    const inTurn = async (argsFor) => {
      for (let turn = 0; turn < 5; turn++) assert.equal(await start(...argsFor(turn)), 0);
    };
    await Promise.all([
      ...[1, 2, 3, 4, 5, 6].map((writer) =>
        inTurn((turn) => ["add", `Writer ${writer} learned thing ${turn}`])
      ),
      inTurn(() => ["recall", "thing"]),
    ]);
    assert.equal(hardwon("recall", "--json", "--limit", "99").trim().split("\n").length, 30);
  },
);

check("bd is found by PATHEXT, and the gate keeps a teammate", ({ hook, cwd, tools }) => {
  write(join(cwd, ".beads/config.yaml"), "");
  write(
    join(tools, "bd.cmd"),
    '@echo off\r\nif "%~1"=="ready" (echo [{"id":"shop-a1","title":"Refunds"}]) else (echo [])\r\n',
  );
  assert.match(
    hook("teammate-idle-check", "TeammateIdle", { teammate_name: "tester", team_name: "shop" }),
    /shop-a1/,
  );
});

check("the other gate keeps a subagent, and the nudge speaks", ({ hook, cwd, home }) => {
  write(join(cwd, ".beads/config.yaml"), "");
  const said = (content) =>
    `${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`;
  const transcript_path = write(
    join(home, ".claude/projects/shop/a.jsonl"),
    said("BEAD_ID: shop-a1"),
  );
  const stop = {
    agent_id: "x",
    agent_type: "worker",
    agent_transcript_path: transcript_path,
    transcript_path,
  };
  assert.match(hook("subagent-wrapup", "SubagentStop", stop), /"block"/);
  const turn = () =>
    hook("knowledge-capture-nudge", "UserPromptSubmit", {
      session_id: "a",
      prompt: "Go on",
      transcript_path,
    });
  assert.match(turn() + turn() + turn(), /vault/i);
});
