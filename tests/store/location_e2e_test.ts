import assert from "node:assert/strict";
import { globSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { comment, passed, prompt, sessionStart } from "../support/events.ts";
import { useBeads } from "../support/fake_bd.ts";
import { shownIn, STRIPE } from "../support/lessons.ts";
import { ARCHIVE, lesson, SILENT, STORE, test, toLines } from "../support/sandbox.ts";

const ABOUT_STRIPE = "Why do Stripe webhooks arrive twice?";

/** What a prompt brings in a session that started in one folder, and may have moved to another. */
function recalledIn(box, started, cwd = started) {
  const event = prompt(ABOUT_STRIPE, { cwd: box.path(cwd), session_id: crypto.randomUUID() });
  const env = { CLAUDE_PROJECT_DIR: box.path(started) };
  return shownIn(box.hook("auto-recall", event, { cwd, env }).context);
}

function repository(box, path) {
  box.git("init", "-qb", "main", path);
  box.git("-C", path, "commit", "-qm", "start", "--allow-empty");
  return box.path(path);
}

const add = (box, cwd, text = STRIPE) => box.output("hardwon", ["add", `FACT: ${text}`], { cwd });

test("a session in a subfolder recalls from the root's store, and captures into it", (box) => {
  box.seed(STRIPE);
  const cwd = dirname(box.write("packages/api/index.ts", ""));
  assert.deepEqual(recalledIn(box, cwd), [STRIPE]);
  box.hook("memory-capture", comment("FACT: New", "shop-1", { cwd }), {
    cwd,
    env: { CLAUDE_PROJECT_DIR: cwd },
  });
  assert.deepEqual([box.contents(), box.has(`${cwd}/.lavra`)], [[STRIPE, "New"], false]);
});

for (const cwd of [".", "packages/api"]) {
  test(`doctor in ${cwd} names a second store, with a command that merges it`, (box) => {
    box.hardwon("install");
    box.hardwon("add", `FACT: ${STRIPE}`);
    box.write(`packages/api/${STORE}`, toLines([lesson("Active")]));
    box.write(`packages/api/${ARCHIVE}`, toLines([lesson("Archived")]));
    const [, merge] = /one project, run: (.*)/.exec(box.output("hardwon", ["doctor"], { cwd }));
    box.output("sh", ["-c", merge], { cwd });
    assert.deepEqual(box.contents(), [STRIPE, "Archived", "Active"]);
    assert.deepEqual(recalledIn(box, "packages/api"), [STRIPE]);
  });
}

test("a store in the home folder serves the home folder alone", (box) => {
  add(box, box.home);
  const cwd = repository(box, "../home/code/shop");
  assert.deepEqual([recalledIn(box, box.home), recalledIn(box, cwd)], [[STRIPE], []]);
  box.output("hardwon", ["init"], { cwd });
  add(box, cwd, "Own");
  assert.deepEqual(box.contents(`${cwd}/${STORE}`), ["Own"]);
  assert.match(box.run("hardwon", ["doctor"], { cwd }).stdout, /passed over .*home\/\.lavra/);
});

test("bd's own folder in the home is no project", (box) => {
  box.write("../home/.beads/registry.json", "[]");
  const event = sessionStart("startup", { cwd: box.home });
  assert.deepEqual(box.hook("auto-recall", event, { cwd: box.home }), SILENT);
});

test("a repository uses the store around it only as a submodule, until it has its own", (box) => {
  box.seed(STRIPE);
  box.allow("basename", "sed", "uname");
  repository(box, "vendor/clone");
  box.git(
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "add",
    "-q",
    repository(box, "../lib"),
    "lib",
  );
  assert.deepEqual([recalledIn(box, "vendor/clone"), recalledIn(box, "lib")], [[], [STRIPE]]);
  add(box, "lib", "From the submodule");
  assert.deepEqual(box.contents(), [STRIPE, "From the submodule"]);
  box.output("hardwon", ["init"], { cwd: "lib" });
  assert.deepEqual(recalledIn(box, "lib"), []);
});

test("a session that moves into a worktree recalls what was added there", (box) => {
  box.hardwon("init");
  box.commit();
  box.git("worktree", "add", "-q", ".worktrees/a");
  add(box, ".worktrees/a");
  assert.deepEqual(recalledIn(box, ".", ".worktrees/a"), [STRIPE]);
});

test("a project that is reached through a symlink has one index", (box) => {
  box.seed(STRIPE);
  symlinkSync(box.project, box.path("../link"));
  assert.deepEqual([recalledIn(box, "../link"), recalledIn(box, ".")], [[STRIPE], [STRIPE]]);
  assert.equal(globSync(`${box.home}/.cache/hardwon/*.sqlite`).length, 1);
});

const ADD = "comments add other-1 'FACT: x'";
const COMMENTS_ELSEWHERE = [
  [`cd ../other && bd ${ADD}`, "../other"],
  [`(cd .. && cd other && bd ${ADD})`, "../other"],
  [`bd -C ../other ${ADD}`, "../other"],
  [`BEADS_DIR=../other/.beads bd ${ADD}`, "../other"],
  [`(cd ../other && ls); bd ${ADD}`, "."],
  [`cd ../other; cd -; bd ${ADD}`, "."],
];

for (const [command, project] of COMMENTS_ELSEWHERE) {
  test(`${command} is stored in ${project}`, (box) => {
    useBeads(box);
    box.write(`${repository(box, "../other")}/.beads/config.yaml`, "");
    box.hook("memory-capture", passed(command, "Comment added to other-1"));
    const holders = [".", "../other"].filter((root) => box.contents(`${root}/${STORE}`).length > 0);
    assert.deepEqual(holders, [project]);
  });
}

test("init says so where git ignores the store", (box) => {
  box.write(".gitignore", "dist\n.lavra/\n");
  assert.match(box.hardwon("init"), /git ignores it.*line 2 of \.gitignore\.\n$/);
});

test("a new store is as private as beads in stealth mode", (box) => {
  useBeads(box);
  box.write(".git/info/exclude", ".beads/\n");
  box.hook("memory-capture", comment("FACT: Mine"));
  assert.deepEqual([box.contents(), box.git("status", "--porcelain")], [["Mine"], ""]);
});
