import assert from "node:assert/strict";
import { renameSync } from "node:fs";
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
      id: "bcd5a6d0",
      error: NO_TURBO,
      sessions: 3,
      failures: 3,
      first: "2026-03-09T10:00:00.000Z",
      steps: ["bun install"],
      last: "2026-04-01T10:00:00.000Z",
      failed: "bun run build",
      passed: "bun run build",
      folder: null,
      passed_folder: null,
      lesson: null,
      in_other_projects: false,
    },
    NO_FLAG,
    [],
  ]);
  assert.deepEqual([counts(box, "--since", "2026-03-20"), box.contents()], [[], []]);
});

test("the brief's commands run once their blank is filled, and their lessons open the next session", (box) => {
  for (const name of ["a", "b"]) {
    session(box, name, [["gh pr diff 3 --stat", NO_FLAG], "gh pr diff 3", ...INSTALLS]);
  }
  box.hardwon("init");
  const commands = box.hardwon("scan").match(/^hardwon add [^]*?^LESSON$/gm);
  assert.equal(commands.length, 2);

  for (const command of commands) {
    assert.match(box.run("sh", ["-c", command]).stderr, /in place of <cause and fix>/);
    box.sh(command.replace("<cause and fix>", "first run `bun install`"));
  }
  assert.ok(scanned(box).every(({ lesson }) => lesson));
  assert.match(
    box.hook("auto-recall", sessionStart()).context,
    /^Errors that[^]*first run `bun install`/,
  );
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
    /^0 In 1 past session, .*\n3 files that may hold more could not be read/,
  );
  for (
    const said of [/b\.jsonl: no transcript/, /rollout-1/, /does not read OpenCode's sessions/]
  ) assert.match(stderr, said);
});

const twice = (box, steps, more) => ["a", "b"].map((name) => session(box, name, steps, more));

test("scan shows commands as they were typed, and puts none into an add", (box) => {
  const failing = "git add a && git commit -m 'Add a'";
  twice(box, [
    [failing, "error: port 3013 is in use"],
    "kill $(lsof -ti :3013)",
    "ls",
    "DBPASS=hunter2 ./run.sh",
    failing,
  ]);
  const [{ failed, steps, passed }] = scanned(box);
  assert.deepEqual({ failed, steps, passed }, {
    failed: failing,
    steps: ["kill $(lsof -ti :3013)", "ls", "DBPASS=[REDACTED] ./run.sh"],
    passed: failing,
  });
  assert.deepEqual(box.hardwon("scan").match(/^hardwon add [^]*?^LESSON$/gm), [
    "hardwon add <<'LESSON'\nLEARNED: error: port 3013 is in use => <cause and fix>\nLESSON",
  ]);
});

test("a dismissed item stays hidden, and an unknown id is refused", (box) => {
  twice(box, [["gh pr diff 3 --stat", NO_FLAG], ...INSTALLS]);
  const { id } = scanned(box).find(({ error }) => error === NO_FLAG);
  assert.match(box.refusal(["scan", "--dismiss", "12345678"]), /no item has the id/);
  box.hardwon("scan", "--dismiss", id);
  session(box, "c", [["gh pr diff 3 --stat", NO_FLAG]]);
  assert.deepEqual(counts(box), [[NO_TURBO, 2]]);
  assert.doesNotMatch(box.hardwon("stats"), /unknown flag/);
});

test("only the user's own home is replaced", (box) => {
  const command =
    `docker run -v c:/home/node/.npm -v ${box.home}/a:/a -v /mnt/c/Users/Someone/b:/b app`;
  twice(box, [[command, "Error: Cannot GET /home/dashboard"]]);
  const [{ error, failed }] = scanned(box);
  assert.deepEqual({ error, failed }, {
    error: "Error: Cannot GET /home/dashboard",
    failed: "docker run -v c:/home/node/.npm -v ~/a:/a -v ~/b:/b app",
  });
});

test("a look that finds nothing is listed by scan, and brings a word only by a lesson that quotes it", (box) => {
  const error = "ls: cannot access 'fixtures/gen': No such file or directory";
  box.seed("The fixtures in fixtures/gen are made by a script, so never ls or edit them");
  const look = (session_id) =>
    box.hook(["auto-recall", "memory-capture"], failed("ls fixtures/gen", error, { session_id }))
      .context;
  assert.deepEqual([look("a"), look("b")], ["", ""]);
  assert.deepEqual(counts(box), [[error, 2]]);
  box.hardwon("add", `${error} => run make fixtures`);
  assert.match(look("c"), /run make fixtures/);
});

test("the history and the sessions follow a rename, and outlast a worktree", (box) => {
  box.seed();
  box.commit();
  box.git("worktree", "add", "-q", "../sibling");
  box.hook("auto-recall", failed("bun run build", NO_TURBO, { session_id: "live" }));
  session(box, "a", INSTALLS);
  session(box, "b", INSTALLS, { cwd: box.path("../sibling") });
  box.git("worktree", "remove", "../sibling");
  renameSync(box.project, box.path("../store"));
  box.project = box.path("../store");
  assert.deepEqual(counts(box), [[NO_TURBO, 3]]);
});

test("the worktrees of a bare repository share one history", (box) => {
  box.seed();
  box.commit();
  box.git("clone", "-q", "--bare", ".", "../bare.git");
  const said = ["one", "two"].map((name) => {
    box.git("-C", "../bare.git", "worktree", "add", "-q", `../${name}`);
    return box.hook(
      "memory-capture",
      failed("bun run build", "error: the sheet is not baked", {
        session_id: name,
        cwd: box.path(`../${name}`),
      }),
    ).context;
  });
  assert.match(said.join("|"), /^\|hardwon: .*an earlier session had it too/);
});

test("scan shows only the next few lines, and no home in a line to record", (box) => {
  const error = "(eval):1: no matches found: /srv/people/ann/.aws/cred*";
  const later = [
    "aws sts get-caller-identity",
    "make",
    "make test",
    "git diff",
    "git add -A",
    "git status",
  ];
  twice(box, [["ls ~/.aws/cred*", error], ...later, 'git commit -m "$(cat msg)"']);
  const [{ steps, passed }] = scanned(box);
  assert.deepEqual({ steps, passed }, { steps: later.slice(0, 5), passed: null });
  assert.match(box.hardwon("scan"), /^LEARNED: \(eval\):1: no matches found: ~\/\.aws\/cred\* =>/m);
});

test("scan gives the folder of a line that was not typed at the root", (box) => {
  for (const sessionId of ["a", "b"]) {
    const line = "cd cli && pnpm test";
    const rows = transcriptRows({ cwd: box.project, sessionId }, [
      line,
      "bash: cd: cli: No such file or directory",
    ], line);
    // Each row has the folder that the shell is in just then.
    const folders = [".", "cli", "cli", ".", "cli"];
    save(box, sessionId, rows.map((row, at) => ({ ...row, cwd: box.path(folders[at]) })));
  }
  assert.match(
    box.hardwon("scan"),
    /failed: \(in cli\) cd cli && pnpm test\n +passed: cd cli && pnpm test\n/,
  );
});

test("another repository in a former folder shares neither sessions nor a history", (box) => {
  box.seed();
  box.hook("auto-recall", failed("make", "error: the first has no sheet", { session_id: "old-1" }));
  box.hook("auto-recall", failed("make", "error: the first has no sheet", { session_id: "old-2" }));
  renameSync(box.project, box.path("../first"));
  box.seed();
  box.git("init", "-q");
  for (const session_id of ["new-1", "new-2"]) {
    box.hook("auto-recall", failed("make", NO_FLAG, { session_id }));
  }
  twice(box, [...INSTALLS, "ls"]);
  const errors = () => scanned(box).map(({ error }) => error).sort();
  const ofSecond = errors();
  box.project = box.path("../first");
  assert.deepEqual([errors(), ofSecond], [["error: the first has no sheet"], [NO_TURBO, NO_FLAG]]);
});

test("a new clone of the same remote goes on with its folder's history", (box) => {
  for (const session_id of ["a", "b"]) {
    box.remove(".git");
    box.sh("git init -q; git remote add origin ../shop.git");
    box.seed();
    box.hook("auto-recall", failed("make", NO_FLAG, { session_id }));
  }
  assert.deepEqual(counts(box), [[NO_FLAG, 2]]);
});
