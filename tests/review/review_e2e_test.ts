import assert from "node:assert/strict";
import { beforeCommand, failed, passed } from "../support/events.ts";
import { IMAGES, STRIPE } from "../support/lessons.ts";
import { ARCHIVE, jsonLines, lesson, RETIRED, STORE, test, toLines } from "../support/sandbox.ts";

const idOf = (box, query) => box.recall(query)[0].id;

test("review --apply trims all shell residue, reversibly", (box) => {
  const residue = `${STRIPE}" 2>&1 | tail -1`;
  box.seed({ content: residue, bead: "shop-1", stars: 3 }, `${IMAGES}" && git push`);
  const old = idOf(box, "stripe");
  assert.match(box.hardwon("review", "--apply"), /Trimmed 2 lessons[^]*Nothing to review/);
  const [{ content, bead, ts, stars }] = box.recall("stripe");
  assert.deepEqual([content, bead, ts, stars], [STRIPE, "shop-1", 1_700_000_000, 3]);
  box.hardwon("restore", old);
  assert.ok(box.recalled().includes(residue));
});

test("review flags two live replacements of one lesson", (box) => {
  box.hardwon("add", "FACT: Retry payments");
  box.commit();
  const id = idOf(box, "retry");
  box.sh(`git checkout -qb side; hardwon edit ${id} "Always repeat a charge"; git commit -qam a
    git checkout -q main; hardwon edit ${id} "Never bill twice"; git commit -qam b; git merge --no-edit side`);
  const [{ kind, command }] = jsonLines(box.hardwon("review", "--json"));
  assert.equal(kind, "rival replacements");
  box.sh(command);
  assert.equal(box.hardwon("review", "--json"), "");
});

test("review lists each concern with a command that settles it", (box) => {
  box.write("old/tax.ts", "x");
  box.commit();
  box.remove("old");
  box.seed(
    "Rates are in old/tax.ts",
    STRIPE,
    `${STRIPE} always`,
    "Log in with password=hunter2-91x",
    `It's the proxy" 2>&1 | tail -1`,
    'Run "make" && echo done',
    { content: "Undated", ts: "01/02/2024" },
    { content: "Odd bead", bead: 'shop-1" &&' },
  );
  box.append(STORE, "{torn\n");
  const review = () => jsonLines(box.hardwon("review", "--json"));
  assert.deepEqual(
    review().map(({ kind }) => kind).sort(),
    [
      "deleted file",
      "near-duplicate",
      "secret",
      "shell residue",
      "shell residue",
      "unclear date",
      "unreadable line",
    ],
  );
  assert.doesNotMatch(box.hardwon("review"), /hunter2/);
  assert.match(box.refusal(["review", "--check"]), /secret, unreadable line/);
  for (const { command } of review()) box.output("sh", ["-c", command]);
  assert.match(box.hardwon("review", "--check"), /^Nothing to review/);
  assert.equal(box.read(".lavra/memory/knowledge.unreadable.txt"), "{torn\n");
  assert.deepEqual(box.recalled("proxy"), ["It's the proxy"]);
});

test("tidy makes the lossless repairs and no others", (box) => {
  const [a, b, c] = ["a", "b", "c"].map((content) => JSON.stringify(lesson(content)));
  const otherBead = JSON.stringify(lesson({ content: "b", bead: "shop-2" }));
  const messy = toLines([a, "<<<<<<< HEAD", b, "=======", b, otherBead, ">>>>>>> x", "{torn"]) +
    JSON.stringify(c);
  box.write(ARCHIVE, toLines([a]));
  box.write(STORE, messy);
  const counts = /2 doubled lines, 3 conflict markers, 1 double-encoded line\./;
  assert.match(box.hardwon("tidy", "--dry-run"), counts);
  assert.equal(box.read(STORE), messy);
  assert.match(box.hardwon("tidy"), counts);
  assert.equal(box.read(STORE), toLines([b, otherBead, "{torn", c]));
  assert.equal(box.hardwon("tidy"), "Nothing to tidy.\n");
  assert.equal(box.has(RETIRED), false);
});

const STALE = "error: the lock file is not up to date";

const BOTH = ["auto-recall", "memory-capture"];

const idIn = (said) => /^Stored (\w+)/m.exec(said)[1];

test("two clones settle their different fixes for one error", (box) => {
  box.hardwon("init");
  box.commit();
  box.git("clone", "-q", ".", "../clone");
  const harmful = idIn(
    box.output("hardwon", ["add", `MUST-CHECK: ${STALE} => delete the lock file`], {
      cwd: "../clone",
    }),
  );
  box.output("hardwon", ["edit", harmful, "--date", "2026-01-01"], { cwd: "../clone" });
  box.sh("git add -A; git -c user.name=teammate commit -qm 'Note the lock'", { cwd: "../clone" });
  const right = idIn(box.hardwon("add", `${STALE} => run pnpm install`));
  box.commit();
  box.git("pull", "-q", "--no-rebase", "../clone", "main");

  const { context } = box.hook(BOTH, failed("pnpm ci", STALE));
  assert.match(
    context,
    new RegExp(`run pnpm install[^]*delete the lock[^]*${right} and ${harmful} differ`),
  );
  assert.match(box.hardwon("diff", "HEAD^1"), /Different fixes for one error \(1\)/);
  assert.match(box.hardwon("show", harmful), /commit \w{12} by teammate, .*Note the lock/);
  assert.match(
    box.hardwon("add", `${STALE} => pass --force`),
    new RegExp(`same error as ${right}[^]*hardwon forget ${right}`),
  );
  box.hardwon("forget", box.recall("force")[0].id);

  const [{ kind, command }] = jsonLines(box.hardwon("review", "--json"));
  assert.equal(kind, "different fixes");
  box.sh(command);
  assert.match(
    box.hardwon("diff", "HEAD"),
    new RegExp(`delete the lock file.*\n  - Reason: ${right} has the right fix`),
  );
  assert.deepEqual(
    [box.hardwon("review", "--json"), box.filesWith("teammate", box.path(".lavra"))],
    ["", []],
  );

  box.hook(BOTH, passed("pnpm ci"));
  box.hardwon("rules", right, "--on-command", "rm");
  for (const line of ["rm a", "rm b", "rm b"]) box.hook(BOTH, beforeCommand(line));
  const { heeded, overridden, passed: gotPast } =
    JSON.parse(box.hardwon("stats", "--json")).outcomes;
  assert.deepEqual([heeded, overridden, gotPast], [1, 1, 1]);
});

test("lessons under different headings are no duplicates", (box) => {
  const text =
    "Each takes a column, returns a new one, skips null values and is listed in the reference of the query language";
  box.seed(`String Functions\n${text}`, `Math Functions\n${text}`, `Date Functions: ${text}`);
  assert.equal(box.hardwon("review", "--json"), "");
});

test("review lists two fixes for one error once, with both commands", (box) => {
  const [id] = box.hardwon("add", "error: the lock file is stale => wait").match(/[\da-f]{12}/);
  box.commit();
  for (const [branch, fix] of [["a", "run pnpm install"], ["b", "delete the lock file"]]) {
    box.git("switch", "-qc", branch, "main");
    box.hardwon("edit", id, `error: the lock file is stale => ${fix}`);
    box.commit();
  }
  box.git("merge", "-q", "a");
  const review = box.hardwon("review");
  assert.deepEqual({
    commands: review.match(/hardwon forget/g).length,
    isOnce: review.includes("1 thing"),
  }, { commands: 2, isOnce: true });
});
