import assert from "node:assert/strict";
import { failed, sessionStart, transcriptRows } from "../support/events.ts";
import { jsonLines, STORE, test, toLines } from "../support/sandbox.ts";

const ERROR = "error: the ledger refused the login quince for app";
const PERSONAL = "../home/.local/share/hardwon/personal";

/** Two past sessions and an open one have the password, in its own error and beside another. */
function withPassword(box) {
  box.hardwon("init");
  const failures = [["./ledger.sh", ERROR], [
    "./report.sh quince",
    "error: the sheet is not baked",
  ]];
  for (const name of ["a", "b"]) {
    box.write(
      `../home/.claude/projects/shop/${name}.jsonl`,
      toLines(transcriptRows({ cwd: box.project }, ...failures)),
    );
  }
  box.hardwon("scan");
  for (const failure of failures) box.hook(["auto-recall", "memory-capture"], failed(...failure));
  box.hardwon("checkpoint", "Next, log in with quince");
}

function leaks(box) {
  return box.filesWith("quince").filter((path) =>
    !path.includes("/projects/") && !path.endsWith("/input")
  );
}

for (const options of [[], ["--personal"]]) {
  test(`a purge ${options} reaches all that hardwon keeps, and scan does not bring it back`, (box) => {
    withPassword(box);
    box.hardwon("add", ...options, `${ERROR} => ask for a new one`);
    box.hardwon("forget", "--purge", box.recall()[0].id);
    assert.deepEqual(leaks(box), []);
    assert.deepEqual(jsonLines(box.hardwon("scan", "--json")).map(({ error }) => error), [
      "error: the sheet is not baked",
    ]);
    assert.deepEqual(leaks(box), []);
  });
}

test("a purge that a full disk cuts short loses nothing, and can be run again", (box) => {
  withPassword(box);
  for (let number = 0; number < 60; number++) {
    box.write(
      `../home/.claude/projects/shop/${number}.jsonl`,
      toLines(transcriptRows({ cwd: box.project }, ["make", "error: no rule"])),
    );
  }
  box.hardwon("scan");
  box.hardwon("add", `${ERROR} => ask for a new one`);
  const [{ id }] = box.recall();
  const sessions = () => JSON.parse(box.hardwon("stats", "--json")).sessions;
  const before = sessions();
  assert.notEqual(box.run("bash", ["-c", `ulimit -f 8; hardwon forget --purge ${id}`]).code, 0);
  box.hardwon("forget", "--purge", id);
  assert.deepEqual({ leaks: leaks(box), sessions: sessions() }, {
    leaks: [],
    sessions: before,
  });
});

test("a text that both stores have is purged from both", (box) => {
  for (const options of [[], ["--personal"]]) box.hardwon("add", ...options, "The login is quince");
  box.hardwon("forget", "--purge", box.recall()[0].id);
  assert.deepEqual({ recalled: box.recalled(), leaks: leaks(box) }, { recalled: [], leaks: [] });
});

test("review and tidy find an unreadable line of the personal store", (box) => {
  box.hardwon("add", "--personal", "Mine");
  box.append(`${PERSONAL}/${STORE}`, "{torn\n");
  assert.match(box.hardwon("review"), /personal.*knowledge.jsonl:2: not a JSON object/);
  box.hardwon("tidy", "--set-aside");
  assert.match(box.hardwon("review"), /^Nothing/);
});

test("a purge changes no other project, and its error can be a trap again", (box) => {
  const other = { cwd: "../other" };
  box.git("init", "-q", other.cwd);
  for (const name of ["c", "d"]) {
    const rows = transcriptRows({ cwd: box.path(other.cwd) }, ["./ledger.sh", ERROR]);
    box.write(`../home/.claude/projects/other/${name}.jsonl`, toLines(rows));
  }
  const inOther = () => box.sh("hardwon scan --json; cat .lavra/memory/session-state.md", other);
  box.sh("hardwon init; hardwon checkpoint 'The quince ledger is next'", other);
  const before = inOther();
  withPassword(box);
  box.hardwon("add", `${ERROR} => ask for a new one`);
  box.hardwon("forget", "--purge", box.recall()[0].id);
  assert.equal(inOther(), before);
  const opening = (cwd) =>
    box.hook("auto-recall", sessionStart("startup", { session_id: cwd, cwd: box.path(cwd) }))
      .context;
  assert.match(opening(other.cwd), /The quince ledger is next/);

  box.hardwon("add", `${ERROR} => it is in the vault`);
  for (const session_id of ["x", "y"]) {
    box.hook("auto-recall", failed("./ledger.sh", ERROR, { session_id }));
  }
  assert.match(opening("."), /ran into[^]*it is in the vault/);
});
