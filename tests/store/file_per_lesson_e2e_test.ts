import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { beforeCommand, comment } from "../support/events.ts";
import { useBeads } from "../support/fake_bd.ts";
import { idFor, LESSONS } from "../support/layouts.ts";
import { IMAGES, POSTGRES, ruled, STRIPE, WIPES } from "../support/lessons.ts";
import { jsonLines, lesson, STORE, test, toLines } from "../support/sandbox.ts";

const fileOf = (content) => `${LESSONS}/${idFor(content)}.jsonl`;
const withRemote = (box) => box.git("remote", "add", "origin", "../origin");
const changed = (box) => box.git("status", "--porcelain", "-uall").trimEnd().split("\n");

function layoutTest(name, body) {
  test(name, (box) => {
    box.allow("grep");
    box.hardwon("init", "--file-per-lesson");
    box.hardwon("add", STRIPE);
    box.commit();
    return body(box);
  });
}

for (
  const [title, setUp, flags, hasFolder, says] of [
    ["chooses it with a remote", withRemote, [], true, /a file of its own/],
    ["keeps one file without a remote", () => {}, [], false, /^Started.*\n$/],
    [
      "keeps one file with beads",
      (box) => useBeads(box) ?? withRemote(box),
      [],
      false,
      /will conflict.*upgrade.*--file-per-lesson/,
    ],
    ["keeps one file when told to", withRemote, ["--no-file-per-lesson"], false, /will conflict/],
    [
      "leaves a store as it is",
      (box) => box.seed(STRIPE) ?? withRemote(box),
      [],
      false,
      /will conflict/,
    ],
  ]
) {
  test(`init ${title}`, (box) => {
    setUp(box);
    assert.match(box.hardwon("init", ...flags), says);
    assert.equal(box.has(LESSONS), hasFolder);
    assert.equal(
      /will conflict/.test(box.run("hardwon", ["doctor"]).stdout),
      says.source.includes("conflict"),
    );
  });
}

layoutTest("a store cannot go back, and both flags are refused", (box) => {
  assert.match(box.refusal(["init", "--no-file-per-lesson"]), /cannot go back/);
  assert.match(box.refusal(["init", "--no-file-per-lesson", "--file-per-lesson"]), /not both/);
});

layoutTest("a write names its new file, and doctor counts it until it is committed", (box) => {
  assert.ok(box.hardwon("add", IMAGES).includes(`git add ${fileOf(IMAGES)}\n`));
  assert.match(box.run("hardwon", ["doctor"]).stdout, /1 lesson file not committed/);
  useBeads(box);
  const { context, notice } = box.hook("memory-capture", comment(`LEARNED: ${POSTGRES}`));
  assert.deepEqual([context, notice].map((text) => text.includes(`${idFor(POSTGRES)}.jsonl`)), [
    true,
    true,
  ]);
  box.commit();
  assert.doesNotMatch(box.run("hardwon", ["doctor"]).stdout, /not committed/);
});

layoutTest("all that happens to a lesson stays in its first file", (box) => {
  const steps = [
    ["rules", idFor(STRIPE), "--on-command", "stripe listen", "--level", "deny"],
    ["edit", idFor(STRIPE), "Second wording"],
    ["add", "--replaces", idFor("Second wording"), "Third wording"],
    ["forget", idFor("Third wording")],
    ["restore", idFor("Third wording")],
  ];
  for (const step of steps) {
    box.hardwon(...step);
    assert.deepEqual(changed(box), [` M ${fileOf(STRIPE)}`], step[0]);
    box.git("commit", "-qam", "step");
  }
  assert.match(box.hardwon("rules", "--try", "stripe listen"), /Third wording/);
  assert.match(box.hardwon("review"), /^Nothing/);
});

layoutTest("an edit that waited during a merge lands in the lesson's file", (box) => {
  box.write(".git/MERGE_HEAD", box.git("rev-parse", "HEAD"));
  assert.match(box.hardwon("edit", idFor(STRIPE), "Second wording"), /waits in the journal/);
  box.remove(".git/MERGE_HEAD");
  box.hardwon("tidy");
  assert.deepEqual([changed(box), box.recalled()], [[` M ${fileOf(STRIPE)}`], ["Second wording"]]);
});

test("a switch moves no line, and later changes leave the three files alone", (box) => {
  box.seed(STRIPE, IMAGES, POSTGRES);
  box.settings({ rotateAbove: 1, rotateOldest: 1 });
  const before = box.read(STORE);
  box.hardwon("init", "--file-per-lesson");
  box.commit();
  box.hardwon("forget", idFor(STRIPE));
  box.hardwon("edit", idFor(IMAGES), "Thumbnails are square");
  box.hardwon("rules", idFor(POSTGRES), "--on-command", "psql");
  box.hardwon("edit", idFor(POSTGRES), "--bead", "shop-1");
  box.hardwon("add", "New");
  box.hardwon("tidy");
  assert.deepEqual(
    changed(box),
    [STRIPE, IMAGES, POSTGRES, "New"].map((text) => `?? ${fileOf(text)}`).sort(),
  );
  assert.deepEqual(box.recall().map(({ content, bead }) => content + bead).sort(), [
    "New",
    `${POSTGRES}shop-1`,
    "Thumbnails are square",
  ]);
  assert.match(box.hardwon("diff", "HEAD"), /psql[^]*Thumbnails are square/);
  assert.match(box.hardwon("review"), /^Nothing/);
  assert.equal(box.read(STORE), before);
  box.hardwon("forget", "--purge", idFor(STRIPE));
  assert.deepEqual(box.filesWith("deduplicate"), []);
});

test("init excepts the lessons from a rule on all JSONL files, and a write names any other rule", (box) => {
  box.write(".gitignore", "*.jsonl\n");
  assert.match(box.hardwon("init", "--file-per-lesson"), /now excepts the lessons/);
  box.hardwon("add", STRIPE);
  box.commit();
  box.git("clone", "-q", ".", "../clone");
  assert.match(box.output("hardwon", ["recall"], { cwd: "../clone" }), /deduplicate/);
  box.append(".gitignore", "lessons/\n");
  assert.match(box.hardwon("add", IMAGES), /git ignores by line 2 of .gitignore.*git add -f/);
  assert.match(box.run("hardwon", ["doctor"]).stdout, /git ignores[^]*1 lesson file not committed/);
});

layoutTest("the advice for an agent without hardwon finds just the live lessons", (box) => {
  box.hardwon("add", "Stripe keys rotate yearly");
  box.hardwon("add", "Stripe needs a tunnel", "--on-command", "stripe listen");
  box.commit();
  box.hardwon("forget", idFor("Stripe keys rotate yearly"));
  box.hardwon("edit", idFor(STRIPE), "Stripe sends events twice");
  box.hardwon("export", "--agents-md");
  for (const page of [".lavra/README.md", "AGENTS.md"]) {
    const line = /^grep .*words of the error.*/m.exec(box.read(page))[0].replace(
      "words of the error",
      "stripe",
    );
    assert.deepEqual(jsonLines(box.sh(line)).map(({ content }) => content).sort(), [
      "Stripe needs a tunnel",
      "Stripe sends events twice",
    ]);
  }
});

layoutTest("an edit in place counts at once, also with CRLF and a byte order mark", (box) => {
  const stops = () => box.hook("auto-recall", beforeCommand("make wipe")).block !== "";
  assert.deepEqual([stops(), box.recalled()], [false, [STRIPE]]);
  box.write(
    fileOf(STRIPE),
    `\ufeff${JSON.stringify(ruled(WIPES, "command", "make wipe"))}\r\n\r\n`,
  );
  assert.deepEqual([stops(), box.recalled()], [true, [WIPES]]);
  box.commit();
  box.hardwon("edit", idFor(WIPES), "It wipes it all");
  assert.deepEqual([changed(box), box.recalled()], [[` M ${fileOf(STRIPE)}`], ["It wipes it all"]]);
});

layoutTest("review names a broken line by its own file, and a link is not followed", (box) => {
  box.append(fileOf(STRIPE), "{torn\n");
  symlinkSync(
    box.write("../outside.jsonl", toLines([lesson("Outside")])),
    box.path(`${LESSONS}/link.jsonl`),
  );
  const { stdout, code } = box.run("hardwon", ["review", "--check"]);
  assert.ok(
    code === 1 && stdout.includes(`lessons/${idFor(STRIPE)}.jsonl:2: `) &&
      stdout.includes("link.jsonl is a link"),
    stdout,
  );
  box.hardwon("tidy", "--set-aside");
  assert.deepEqual([box.recalled(), box.contents(fileOf(STRIPE))], [[STRIPE], [STRIPE]]);
});

layoutTest(
  "a conflict fails the check until a person settles it, and tidy leaves it alone",
  (box) => {
    box.sh(`git checkout -qb side; hardwon forget ${idFor(STRIPE)}; git commit -qam forget
    git checkout -q main; hardwon edit ${idFor(STRIPE)} Reworded; git commit -qam edit`);
    assert.equal(box.run("git", ["merge", "side"]).code, 1);
    box.commit();
    assert.match(box.hardwon("tidy"), /Left lessons\/.* alone/);
    assert.match(box.refusal(["review", "--check"]), /conflict/);
    box.git("checkout", "side", "--", fileOf(STRIPE));
    assert.deepEqual([box.hardwon("review", "--check").slice(0, 7), box.recalled()], [
      "Nothing",
      [],
    ]);
  },
);

layoutTest("another project imports it by any of its paths, and show finds its commit", (box) => {
  for (const [at, path] of ["", ".lavra", STORE, LESSONS].entries()) {
    box.git("init", "-q", `../other${at}`);
    assert.match(
      box.output("hardwon", ["import", box.path(path)], { cwd: `../other${at}` }),
      /Added 1 lesson/,
      path,
    );
  }
  assert.ok(
    box.hardwon("show", idFor(STRIPE)).includes(box.git("rev-parse", "--short=7", "HEAD").trim()),
  );
});

layoutTest("a sparse clone is told how to fetch the lessons", (box) => {
  box.git("clone", "-q", "--sparse", ".", "../sparse");
  assert.match(
    box.run("hardwon", ["add", "New"], { cwd: "../sparse" }).stderr,
    /sparse-checkout add \.lavra$/m,
  );
  assert.equal(box.has("../sparse/.lavra"), false);
});
