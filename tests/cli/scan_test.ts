import assert from "node:assert/strict";
import { failed, passed, sessionStart, transcriptRows } from "../support/events.ts";
import { findTool, jsonLines, test, toLines } from "../support/sandbox.ts";

const NO_TURBO = "Volta error: Could not locate executable `turbo` in your project.";
const NO_FLAG = "unknown flag: --stat";
const INSTALLS = [["bun run build", NO_TURBO], "bun install", "bun run build"];

function save(box, name, rows) {
  return box.write(`../home/.claude/projects/-shop/${name}.jsonl`, toLines(rows));
}

function session(box, name, steps, more = {}) {
  return save(box, name, transcriptRows({ cwd: box.project, sessionId: name, ...more }, ...steps));
}

const scanned = (box, ...args) => jsonLines(box.hardwon("scan", "--json", ...args));
const counts = (box, ...args) =>
  scanned(box, ...args).map(({ error, sessions }) => [error, sessions]);

test("scan lists the errors of two or more sessions, the costliest first, with what passed", (box) => {
  for (const name of ["a", "b"]) {
    session(box, name, [["gh pr diff 3 --stat", NO_FLAG], "gh pr diff 3", ...INSTALLS]);
  }
  session(box, "c", [...INSTALLS, ["make", "error: only once"]], { day: "2026-04-01" });
  assert.match(box.hardwon("init"), /3 past sessions[^]*hardwon scan/);
  const [first, second, ...more] = scanned(box);
  assert.deepEqual([first, second.error, more], [
    {
      error: NO_TURBO,
      sessions: 3,
      failures: 3,
      last: "2026-04-01T10:00:00.000Z",
      failed: "bun run build",
      passed: "bun run build",
      change: "a step in between (`bun install`)",
      lesson: null,
      in_other_projects: false,
    },
    NO_FLAG,
    [],
  ]);
  assert.deepEqual([counts(box, "--since", "2026-03-20"), box.contents()], [[], []]);
});

test("the brief's commands run as written, and their lessons open the next session", (box) => {
  for (const name of ["a", "b"]) {
    session(box, name, [["gh pr diff 3 --stat", NO_FLAG], "gh pr diff 3", ...INSTALLS]);
  }
  box.hardwon("init");
  const commands = box.hardwon("scan").match(/^hardwon add [^]*?^LESSON$/gm);
  assert.equal(commands.length, 2);
  for (const command of commands) box.sh(command);
  assert.ok(scanned(box).every(({ lesson }) => lesson));
  assert.match(
    box.hook("auto-recall", sessionStart()).context,
    /^Errors that[^]*first run `bun install`/,
  );
  assert.match(box.hardwon("rules", "--try", "gh pr diff 9 --stat"), /unknown flag/);
});

test("a second scan, a fork, a subagent and a session that the hooks saw count nothing twice", (box) => {
  box.seed();
  const rows = transcriptRows({ cwd: box.project, sessionId: "a" }, ...INSTALLS);
  const transcript_path = save(box, "a", rows);
  box.hook("auto-recall", failed("bun run build", NO_TURBO, { session_id: "a", transcript_path }));
  save(box, "fork", rows.map((row) => ({ ...row, sessionId: "fork" })));
  save(
    box,
    "a/subagents/agent-1",
    transcriptRows({ cwd: box.project, sessionId: "a" }, ...INSTALLS),
  );
  assert.deepEqual(scanned(box), []);
  session(box, "b", []);
  save(
    box,
    "b/subagents/agent-2",
    transcriptRows({ cwd: box.project, sessionId: "b" }, ...INSTALLS),
  );
  for (const [{ sessions, failures }] of [scanned(box), scanned(box)]) {
    assert.deepEqual([sessions, failures], [2, 3]);
  }
});

test("a session counts once, although it failed before its transcript was written", (box) => {
  box.seed();
  const origin = { session_id: "a", transcript_path: save(box, "a", []) };
  box.hook("memory-capture", failed("bun run build", NO_TURBO, origin));
  session(box, "a", INSTALLS);
  box.hook("memory-capture", passed("bun run build", "", origin));
  assert.deepEqual(counts(box), []);
  session(box, "b", INSTALLS);
  assert.deepEqual(scanned(box).map(({ sessions, failures }) => [sessions, failures]), [[2, 2]]);
});

for (const isForkWritten of [true, false]) {
  test(`so does its fork, whose transcript is ${isForkWritten ? "written" : "late too"}`, (box) => {
    box.seed();
    const rows = transcriptRows({ cwd: box.project, sessionId: "original-1" }, ...INSTALLS);
    const forked = rows.map((row) => ({ ...row, sessionId: "fork-2" }));
    const [first, fork] = ["original-1", "fork-2"].map((name) => ({
      session_id: name,
      transcript_path: save(box, name, []),
    }));
    box.hook("auto-recall", failed("bun run build", NO_TURBO, first));
    box.hook("auto-recall", sessionStart("fork", fork));
    if (isForkWritten) save(box, "fork-2", forked);
    assert.equal(box.hook("auto-recall", failed("bun run build", NO_TURBO, fork)).context, "");
    save(box, "fork-2", forked);
    save(box, "original-1", rows);
    assert.deepEqual([counts(box), counts(box)], [[], []]);
  });
}

test("a transcript belongs to a project by its recorded folder, or by being named", (box) => {
  box.commit();
  box.git("worktree", "add", "-q", "../gone");
  box.remove("../gone");
  box.git("init", "-q", "vendor/other");
  const folders = ["src", "../gone", "vendor/other", "../shop-2"];
  const files = folders.map((folder, at) =>
    session(box, `s${at}`, INSTALLS, { cwd: box.path(folder) })
  );
  assert.deepEqual([counts(box), counts(box, files[3])], [[[NO_TURBO, 2]], [[NO_TURBO, 3]]]);
  assert.match(box.refusal(["scan", box.write("../notes.jsonl", "{}")]), /holds no transcript/);
});

test("scan shows no secret and no escape code, keeps no output, and counts broken lines", (box) => {
  const error = "connecting as zanzibar\nerror: \x1b]0;title\x07password=Zq7fake9Lm is not valid";
  for (const name of ["a", "b"]) {
    box.append(session(box, name, [["deploy", error]]), '{"type":"user","mess\n');
  }
  const { stdout, stderr } = box.run("hardwon", ["scan"]);
  assert.match(stdout, /error: password=\[REDACTED\] is not valid/);
  assert.match(stderr, /skipped 2 broken lines/);
  const state = box.path("../home/.local");
  assert.deepEqual(["zanzibar", "Zq7fake"].flatMap((text) => box.filesWith(text, state)), []);
});

test("on a terminal, scan is a page within its width", (box) => {
  box.allow("stty");
  for (const name of ["a", "b"]) {
    session(box, name, [
      [`make ${"x".repeat(90)}`, `error: ${"no sheet ".repeat(30)}`],
      ...INSTALLS,
    ]);
  }
  const page = box.output(findTool("script"), ["-qec", "stty cols 80; hardwon scan", "/dev/null"], {
    env: { NO_COLOR: "1" },
  });
  assert.match(page, /2 errors kept coming back[^]*passed +bun run build[^]*tell your agent/);
  assert.deepEqual(page.split("\r\n").filter((line) => line.length > 80), []);
}, { skip: Deno.build.os !== "linux" || !findTool("script") });

test("scan counts what it could not read, with the reason, and reads the rest", (box) => {
  box.write("../logs/a.jsonl", toLines(transcriptRows({ cwd: "/ci" }, "ls")));
  box.write("../logs/b.jsonl", "{}");
  box.write("../home/.codex/sessions/rollout-1.jsonl.zst", "damaged");
  box.write("../home/.local/share/opencode/opencode.db", "");
  const { code, stdout, stderr } = box.run("hardwon", ["scan", "../logs"]);
  assert.match(
    `${code} ${stdout}`,
    /^0 In 1 past session, .* But 3 files that may hold more could not be read/,
  );
  for (
    const said of [/b\.jsonl: no transcript/, /rollout-1/, /does not read OpenCode's sessions/]
  ) assert.match(stderr, said);
});
