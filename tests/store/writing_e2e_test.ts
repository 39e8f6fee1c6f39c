import assert from "node:assert/strict";
import { chmodSync, readdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import process from "node:process";
import { comment, sessionStart } from "../support/events.ts";
import { ARCHIVE, CHECKPOINT, findTool, lesson, STORE, test, toLines } from "../support/sandbox.ts";

test("48 parallel captures across rotations lose nothing", async (box) => {
  box.settings({ rotateAbove: 10, rotateOldest: 5 });
  const texts = Array.from({ length: 48 }, (_, at) => `Lesson ${at}`);
  await Promise.all(texts.map((text) => {
    const input = box.payload(comment(`FACT: ${text}`));
    return box.start("memory-capture", [], { input }).done;
  }));
  assert.deepEqual([...box.contents(ARCHIVE), ...box.contents()].sort(), texts.sort());
});

test("a torn last line does not swallow the next lesson", (box) => {
  box.write(STORE, '{"content":"to');
  box.hardwon("add", "FACT: Whole");
  assert.match(box.read(STORE), /^\{"content":"to\n\{.*"Whole".*\}\n$/);
});

test("junk in the lock and its journal stops no writer", (box) => {
  for (const suffix of ["", "-journal", "-wal"]) {
    box.write(`.lavra/memory/hardwon.lock${suffix}`, "x");
  }
  box.hardwon("add", "FACT: One");
  box.remove(".lavra/memory/hardwon.lock");
  symlinkSync(box.write("../outside", "mine"), box.path(".lavra/memory/hardwon.lock"));
  box.hardwon("add", "FACT: Two");
  assert.deepEqual([box.contents(), box.read("../outside")], [["One", "Two"], "mine"]);
});

// Root may write anywhere, unless it gives up that power.
const IS_ROOT = process.getuid() === 0;
const UNPRIVILEGED = IS_ROOT ? [findTool("setpriv"), "--bounding-set=-dac_override"] : [];
const NEEDS_PERMISSIONS = { skip: IS_ROOT && !findTool("setpriv") };

function whileReadOnly(box, body) {
  const folder = box.path(".lavra/memory");
  const paths = [folder, ...readdirSync(folder).map((name) => `${folder}/${name}`)];
  for (const path of paths) chmodSync(path, 0o555);
  try {
    body({ wrapper: UNPRIVILEGED });
  } finally {
    for (const path of paths) chmodSync(path, 0o755);
  }
}

test("in a read-only folder, the user hears in one line and recall still works", (box) => {
  box.hardwon("add", "FACT: Old");
  whileReadOnly(box, (options) => {
    const { notice } = box.hook("memory-capture", comment("FACT: New"), options);
    assert.match(notice, /^hardwon: a lesson is in bd but was not stored: .*EACCES.*$/);
    assert.match(box.refusal(["add", "FACT: New"], options), /EACCES[^]*permissions/);
    assert.match(box.hook("auto-recall", sessionStart(), options).context, /Old/);
  });
  box.hardwon("add", "FACT: New");
  assert.deepEqual(box.contents(), ["Old", "New"]);
}, NEEDS_PERMISSIONS);

function worktree(box, path) {
  box.hardwon("init");
  box.commit();
  box.git("worktree", "add", "-q", path);
  return box.path(path);
}

test("a lesson from a temporary worktree goes to the main checkout", (box) => {
  const cwd = worktree(box, ".claude/worktrees/agent-1");
  box.output("hardwon", ["add", "FACT: Added"], { cwd });
  const env = { CLAUDE_PROJECT_DIR: cwd };
  box.hook("memory-capture", comment("FACT: Captured", "shop-1", { cwd }), { cwd, env });
  assert.deepEqual([box.contents(), box.contents(`${cwd}/${STORE}`)], [["Added", "Captured"], []]);
});

test("where a sandbox forbids that, add says where the lesson went", (box) => {
  const cwd = worktree(box, ".claude/worktrees/agent-1");
  whileReadOnly(box, (options) => {
    const report = box.output("hardwon", ["add", "FACT: Added"], { cwd, ...options });
    assert.ok(report.includes(`this goes to ${cwd}/.lavra/memory`));
  });
  assert.deepEqual(box.contents(`${cwd}/${STORE}`), ["Added"]);
}, NEEDS_PERMISSIONS);

test("a worktree that the user made keeps its own store", (box) => {
  const cwd = worktree(box, "../feature");
  box.output("hardwon", ["add", "FACT: Added"], { cwd });
  assert.deepEqual([box.contents(), box.contents(`${cwd}/${STORE}`)], [[], ["Added"]]);
});

const LINKS = [
  [".lavra", "../outside"],
  [".lavra/memory", "../outside/memory"],
  ...[STORE, ARCHIVE, CHECKPOINT, ".lavra/.gitignore", ".lavra/config/hardwon.jsonc"].map((
    link,
  ) => [link, "../outside/memory/knowledge.jsonl"]),
];

for (const [link, target] of LINKS) {
  test(`a symlink at ${link} makes us read, write and delete nothing outside`, (box) => {
    const text = toLines([lesson("Private")]);
    box.write("../outside/memory/knowledge.jsonl", text);
    box.write(`${dirname(link)}/keep`, "");
    symlinkSync(box.path(target), box.path(link));
    const said = [
      box.hook("auto-recall", sessionStart()),
      box.hook("memory-capture", comment("FACT: New")),
      ...[["add", "FACT: x"], ["checkpoint", "x"], ["recall"], ["tidy"], ["export"]].map((args) =>
        box.run("hardwon", args)
      ),
    ];
    assert.doesNotMatch(JSON.stringify(said), /Private/);
    assert.match(JSON.stringify(said), /is a symlink/);
    assert.equal(readdirSync(box.path("../outside"), { recursive: true }).length, 2);
    assert.equal(box.read("../outside/memory/knowledge.jsonl"), text);
  });
}

test("a lesson is known again however its letters were escaped", (box) => {
  box.write(STORE, '{"type":"fact","content":"\\u6570\\u636E\\u5E93"}\n');
  assert.match(box.hardwon("add", "FACT: 数据库"), /^Already stored/);
});

test("a stored lesson is known wherever it lies in a large file", (box) => {
  const known = (number) => `Known lesson ${number}`;
  const sizes = [100, 524_000, 200, 900_000, 300_000];
  box.seed(
    ...sizes.flatMap((size, at) => [{ content: `Filler ${at}`, pad: "x".repeat(size) }, known(at)]),
  );
  for (const at of sizes.keys()) {
    assert.match(box.hardwon("add", `LEARNED: ${known(at)}`), /^Already stored/);
  }
});
