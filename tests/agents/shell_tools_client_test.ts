// Each way in which a client runs a shell line, and reports on it.

import assert from "node:assert/strict";
import { globSync } from "node:fs";
import process from "node:process";
import { filesBelow } from "../../lib/support/files.ts";
import { CLIENTS } from "../clients/agents.ts";
import { bash, claude } from "../clients/claude.ts";
import { codex, exec, OLD_CODEX } from "../clients/codex.ts";
import { NODE, setUpGemini, shell } from "../clients/gemini.ts";
import { call } from "../clients/mock_model.ts";
import { RUNS_OPENCODE } from "../clients/opencode.ts";
import { ruled, STRIPE, WIPES } from "../support/lessons.ts";
import { jsonLines, lesson, STORE, test, toLines } from "../support/sandbox.ts";

const SHEET = "error: the glyph sheet is not baked";
const BAKE = `${SHEET} => run make bake`;
const quietly = (box, ...lessons) => {
  box.seed(...lessons);
  box.settings({ disabledMoments: ["session"] });
};
const scanned = (box) =>
  jsonLines(box.hardwon("scan", "--json")).map(({ error, sessions }) => ({ error, sessions }));

test("Claude Code: Monitor is judged as Bash is", async (box) => {
  quietly(box, ruled(WIPES, "command", "touch wiped", { level: "deny" }));
  box.hardwon("install");
  const monitor = call("Monitor", {
    command: "touch wiped",
    description: "work",
    timeout_ms: 5000,
  });
  const model = await claude(box, { MAIN: [monitor, bash("sleep 0.5")] }, {
    tools: "Bash,Monitor",
  });
  assert.deepEqual({ ran: box.has("wiped"), told: model.wasSent(WIPES) }, {
    ran: false,
    told: true,
  });
});

for (
  const [title, folder] of [["Gemini CLI", "dir_path"], ["OpenCode", "workdir"], [
    "OpenCode 2",
    "workdir",
  ]]
) {
  const { setUp, session, run, skip } = CLIENTS[title];
  test(`${title}: a command is judged in its ${folder}`, async (box) => {
    setUp(box);
    quietly(box, ruled(WIPES, "file", "src/gen/**", { level: "deny" }));
    for (const name of ["gen", "own"]) box.write(`src/${name}/keep`, "");
    const { name, input } = run("echo y > g.ts");
    await session(box, {
      MAIN: ["src/gen", "src/own"].map((path) => call(name, { ...input, [folder]: path })),
    });
    assert.deepEqual({ gen: box.has("src/gen/g.ts"), own: box.has("src/own/g.ts") }, {
      gen: false,
      own: true,
    });
  }, { skip });
}

const LONG = {
  "Claude Code": `(seq 1 15000; echo ${SHEET}) | cat`,
  "Copilot CLI": `seq 1 15000; echo ${SHEET}; exit 2`,
  "Gemini CLI": `seq 1 15000; echo ${SHEET}; exit 2`,
  // Version 1 loses a varying part of what it writes to its file, so only its preview is certain.
  "OpenCode": `seq 1 30000; echo ${SHEET}; exit 2`,
  "OpenCode 2": `echo ${SHEET}; seq 1 30000; exit 2`,
};

for (const [title, script] of Object.entries(LONG)) {
  const { name, setUp, session, run, skip } = CLIENTS[title];
  test(`${title}: an error in a long output is found`, async (box) => {
    box.write("build", `#!/bin/sh\n${script}`);
    const build = run(name === "claude" ? "./build | cat" : "./build");
    if (name !== "opencode") {
      if (name === "gemini") setUpGemini(box);
      for (const marker of ["FIRST", "SECOND"]) await session(box, { [marker]: [build] });
      // Copilot deletes its file when the session ends, and a preview is not judged.
      assert.deepEqual(scanned(box), name === "copilot" ? [] : [{ error: SHEET, sessions: 2 }]);
    }
    setUp(box);
    quietly(box, BAKE);
    assert.ok((await session(box, { MAIN: [build] })).wasSent("run make bake"));
  }, { skip });
}

for (const scope of ["user", "project"]) {
  test(`Copilot CLI, ${scope} scope: a slow command is judged once it has ended`, async (box) => {
    const { setUp, session, run } = CLIENTS["Copilot CLI"];
    if (scope === "user") setUp(box);
    else box.hardwon("install", "--scope", "project");
    quietly(box, BAKE);
    box.write("build", `#!/bin/sh\necho ${SHEET}; sleep ${scope === "user" ? 33 : 2}; exit 2`);
    const build = call("bash", {
      ...run("./build").input,
      shellId: "7",
      mode: scope === "user" ? "sync" : "async",
    });
    const model = await session(box, {
      MAIN: [build, call("read_bash", { shellId: "7", delay: 20 })],
    });
    assert.deepEqual(model.counts("MAIN", "run make bake").slice(0, 3), [0, 0, 1]);
  });
}

test("Gemini CLI: an edit that fails spends no lesson", async (box) => {
  const { setUp, session, touch } = CLIENTS["Gemini CLI"];
  setUp(box);
  quietly(box, "cart.ts caches its totals");
  const model = await session(box, {
    MAIN: [touch(box.path("cart.ts")), shell("echo x > cart.ts"), touch(box.path("cart.ts"))],
  });
  assert.deepEqual(model.counts("MAIN", "caches its totals"), [0, 0, 0, 1]);
}, { skip: !NODE });

test("Codex CLI: an opening in Chinese arrives whole", async (box) => {
  const text = (at) => `第${at}课${"数据库迁移必须先备份".repeat(19)}`;
  box.seed(ruled("总是".repeat(900), "always"), ...Array.from({ length: 10 }, (_, at) => text(at)));
  box.hardwon("checkpoint", "退款".repeat(3000));
  box.hardwon("install", "--agent", "codex");
  const [opening] = (await codex(box, { MAIN: [] })).sent("MAIN");
  const logged = box.logged("recalled").join().match(/\b[\da-f]{12}\b/g);
  assert.doesNotMatch(opening, /tokens truncated|truncated output/);
  assert.deepEqual(logged.filter((id) => !opening.includes(id)), []);
  assert.match(opening, /The checkpoint is cut here[^]*Record what you learn/);
});

test("Codex CLI: export says so where the files above leave no room for the block", async (box) => {
  box.write("AGENTS.md", "Be kind.\n".repeat(3600));
  box.write("api/AGENTS.md", "Be brief.\n".repeat(300));
  box.write(`api/${STORE}`, toLines([lesson(ruled(WIPES, "always"))]));
  const outcome = async () => ({
    warns: box.run("hardwon", ["export", "--agents-md"], { cwd: "api" }).stderr.includes(
      "Codex will not get",
    ),
    arrives: (await codex(box, { MAIN: [] }, { cwd: "api" })).wasSent(WIPES),
  });
  assert.deepEqual(await outcome(), { warns: true, arrives: false });
  box.write("AGENTS.md", "Be kind.\n");
  assert.deepEqual(await outcome(), { warns: false, arrives: true });
});

test("Codex CLI 0.140: scan reads its rollouts, also a compressed one", async (box) => {
  box.write("build", `#!/bin/sh\necho ${SHEET}; exit 2`);
  for (const marker of ["FIRST", "SECOND"]) {
    await codex(box, { [marker]: [exec("./build")] }, { program: OLD_CODEX });
  }
  const [rollout] = filesBelow(box.path("../home/.codex/sessions"));
  box.write(
    `${rollout}.zst`,
    process.getBuiltinModule("node:zlib").zstdCompressSync(box.read(rollout)),
  );
  box.remove(rollout);
  assert.deepEqual(scanned(box), [{ error: SHEET, sessions: 2 }]);
}, { skip: !OLD_CODEX || !RUNS_OPENCODE });

test("Claude Code: import memory finds the notes of a project with a long path", async (box) => {
  const cwd = `${"x".repeat(120)}/${"y".repeat(120)}`;
  box.git("init", "-q", cwd);
  await claude(box, { MAIN: [] }, { cwd });
  const [folder] = globSync(box.path("../home/.claude/projects/*xxx*"));
  box.write(`${folder}/memory/note.md`, `---\nname: note\ntype: project\n---\n${STRIPE}\n`);
  assert.match(box.output("hardwon", ["import", "memory"], { cwd }), /Added 1 lesson/);
});
