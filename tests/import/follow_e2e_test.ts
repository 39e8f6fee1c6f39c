import assert from "node:assert/strict";
import { beforeCommand } from "../support/events.ts";
import { idFor, inBothLayouts } from "../support/layouts.ts";
import { WIPES } from "../support/lessons.ts";
import { jsonLines, STORE, test } from "../support/sandbox.ts";

// One team, many repositories.

const SOURCE = "../company/.lavra/memory/knowledge.jsonl";
const there = (box, ...args) => box.output("hardwon", args, { cwd: "../company" });
const rulesHere = (box) =>
  jsonLines(box.hardwon("rules", "--json")).map(({ content, rules }) =>
    `${content}: ${rules.map(({ level }) => level)}`
  ).sort();

function importCompany(box) {
  box.git("init", "-q", "../company");
  const ids = Object.fromEntries(
    ["wrong", "gone", "lowered"].map((
      name,
    ) => [
      name,
      there(box, "add", `Rule ${name}`, "--on-command", `make ${name}`, "--level", "deny").match(
        /[\da-f]{12}/,
      )[0],
    ]),
  );
  assert.equal(
    box.hardwon("import", SOURCE, "--dry-run").match(/^New rule: --on-command/gm).length,
    3,
  );
  box.hardwon("import", SOURCE);
  return ids;
}

function changeCompany(box, { wrong, gone, lowered }) {
  there(box, "edit", wrong, "Rule corrected");
  there(box, "forget", gone);
  there(box, "rules", lowered, "--level", "remind");
}

test("importing a store again follows its corrections, and then changes nothing", (box) => {
  const ids = importCompany(box);
  changeCompany(box, ids);
  assert.match(
    box.hardwon("import", SOURCE, "--dry-run"),
    /Would retire[^]*Removed rule: .*gone[^]*Weaker rule: .*lowered/,
  );
  assert.equal(rulesHere(box).length, 3);
  box.hardwon("import", SOURCE);
  assert.deepEqual(rulesHere(box), ["Rule corrected: deny", "Rule lowered: remind"]);
  box.commit();
  box.hardwon("import", "../company");
  assert.equal(box.git("status", "--porcelain"), "");
  there(box, "restore", ids.gone);
  there(box, "rules", ids.lowered, "--level", "ask");
  box.hardwon("import", SOURCE);
  assert.deepEqual(rulesHere(box), [
    "Rule corrected: deny",
    "Rule gone: deny",
    "Rule lowered: ask",
  ]);
});

test("what was changed here too stays, and is named", (box) => {
  const ids = importCompany(box);
  box.hardwon("edit", ids.wrong, "Rule of our own");
  for (const id of [ids.gone, ids.lowered]) box.hardwon("rules", id, "--level", "ask");
  changeCompany(box, ids);
  assert.equal(box.hardwon("import", SOURCE).match(/stays as it was changed here/g).length, 2);
  assert.deepEqual(rulesHere(box), [
    "Rule gone: ask",
    "Rule lowered: ask",
    "Rule of our own: deny",
  ]);
});

test("a lesson of our own is not retired by a store that took it from us", (box) => {
  box.git("init", "-q", "../company");
  const [id] = box.hardwon("add", WIPES).match(/[\da-f]{12}/);
  there(box, "import", box.path(STORE));
  there(box, "forget", id);
  box.hardwon("import", SOURCE);
  assert.deepEqual(box.recalled(), [WIPES]);
});

test("an agent's import of a firm rule is put to the person, and one that changes none is not", (box) => {
  const ids = importCompany(box);
  const asks = () =>
    Boolean(box.hook("auto-recall", beforeCommand(`hardwon import ${SOURCE}`)).ask);
  const unchanged = asks();
  changeCompany(box, ids);
  assert.deepEqual({ unchanged, changed: asks() }, { unchanged: false, changed: true });
});

const company = (box, line) => box.sh(line, { cwd: "../company" });

function followTest(name, body) {
  inBothLayouts(name, (box, isFilePerLesson) => {
    box.git("init", "-q", "../company");
    company(
      box,
      `hardwon init ${isFilePerLesson ? "--file-per-lesson" : ""}; git add -A; git commit -qm start
      hardwon add "Log in with quokka" --on-command "make wipe" --level deny; git add -A; git commit -qm rule`,
    );
    box.hardwon("import", "../company");
    body(box);
  });
}

const FOLLOWED = ["Log in with quokka: deny"];

followTest(
  "an import that git discarded, or that another worktree has, comes again with its rules",
  (box) => {
    box.git("worktree", "add", "-q", "../side");
    assert.match(
      box.sh("hardwon import ../company; hardwon rules", { cwd: "../side" }),
      /make wipe.*\n[^]*--level deny/,
    );
    box.sh("git checkout -q .; git clean -fdq; hardwon import ../company");
    assert.deepEqual(rulesHere(box), FOLLOWED);
  },
);

followTest("what the source has purged is purged here, and not printed", (box) => {
  box.commit();
  company(box, `hardwon forget --purge ${idFor("Log in with quokka")}`);
  assert.doesNotMatch(
    box.hardwon("import", "../company", "--dry-run") + box.hardwon("import", "../company"),
    /quokka/,
  );
  assert.deepEqual([box.filesWith("quokka"), rulesHere(box)], [[], []]);
});

followTest("what the source no longer has is retired, and comes back with it", (box) => {
  box.git("clone", "-q", "../company", "../elsewhere");
  box.sh("git revert --no-edit HEAD", { cwd: "../elsewhere" });
  box.hardwon("import", "../elsewhere");
  assert.deepEqual(rulesHere(box), []);
  box.hardwon("import", SOURCE);
  assert.deepEqual(rulesHere(box), FOLLOWED);
});

followTest("one source retires nothing that another has, nor what was reworded here", (box) => {
  box.git("init", "-q", "../second");
  box.sh(`hardwon add "Log in with quokka"; hardwon add Other`, { cwd: "../second" });
  box.hardwon("import", "../second");
  box.hardwon("edit", idFor("Other"), "Reworded");
  company(box, "git revert --no-edit HEAD");
  for (const source of ["../company", "../second"]) box.hardwon("import", source);
  assert.deepEqual(box.recalled().sort(), ["Log in with quokka", "Reworded"]);
});

followTest("the source's files and documents are not taken for ours", (box) => {
  box.write("../company/docs/policy.md", "");
  box.write("../company/docs/lessons.md", "- Invoices are numbered yearly\n");
  company(box, `hardwon add "Read docs/policy.md first"; hardwon import docs/lessons.md`);
  box.hardwon("import", "../company");
  box.hardwon("import", box.write("docs/lessons.md", "- Coupons ignore their case\n"));
  assert.deepEqual([box.recalled().length, box.hardwon("review").slice(0, 7)], [4, "Nothing"]);
  assert.doesNotMatch(box.hardwon("recall", "policy"), /gone|deleted/);
});
