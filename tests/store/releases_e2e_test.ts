// Each folder of fixtures/releases was written by that release's binary.

import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { lessonId } from "../../lib/lesson/identity.ts";
import { filesBelow } from "../../lib/support/files.ts";
import { fingerprint } from "../../lib/support/fingerprint.ts";
import { failed, transcriptRows } from "../support/events.ts";
import { JOURNAL, jsonLines, REPOSITORY, RETIRED, test, toLines } from "../support/sandbox.ts";

function installFixture(box, release) {
  const places = {
    store: ".lavra/memory",
    copy: JOURNAL,
    personal: "../home/.local/share/hardwon/personal/.lavra/memory",
  };
  for (const [part, place] of Object.entries(places)) {
    const folder = join(REPOSITORY, "tests/fixtures/releases", release, part);
    for (const path of filesBelow(folder)) {
      box.write(`${place}/${basename(path)}`, box.read(path).replaceAll("PROJECT", box.project));
    }
  }
}

const SHARED = ["Uploads stop at 16 MB", "Invoices are numbered per entity"];
const RELEASES = {
  "0.1.0": { live: [...SHARED, "Prices are in cents"], rules: [] },
  "0.2.0": {
    live: [...SHARED, "It wipes the fixtures", "Webhooks arrive twice"],
    rules: ["make wipe"],
  },
  "0.3.0": {
    live: [
      ...SHARED,
      "It wipes the fixtures",
      "Webhooks arrive twice",
      "Releases go through review",
      "The merger is off",
      "no matches found => quote the glob",
    ],
    rules: ["make wipe", "npm publish"],
  },
  "0.4.0": {
    live: [
      ...SHARED,
      "It wipes the fixtures",
      "Leave it in draft",
      "Webhooks arrive twice",
      "Thumbnails are lazy",
    ],
    rules: ["make wipe", "pull request"],
  },
};

for (const [release, { live, rules }] of Object.entries(RELEASES)) {
  for (const layout of ["in one file", "after a switch to a file per lesson"]) {
    test(`what ${release} stored opens whole, ${layout}`, (box) => {
      installFixture(box, release);
      if (layout !== "in one file") box.hardwon("init", "--file-per-lesson");
      box.commit();
      assert.deepEqual({
        live: box.recalled().sort(),
        rules: jsonLines(box.hardwon("rules", "--json")).map(({ rules }) => rules[0].pattern),
        status: box.git("status", "--porcelain"),
      }, { live: live.toSorted(), rules, status: "" });
      box.hardwon("restore", lessonId({ type: "learned", content: "Coupons ignore case" }));
      assert.deepEqual(box.recalled("coupons"), ["Coupons ignore case"]);
      assert.match(box.refusal(["add", "FACT: Vouchers expire"]), /was purged/);
    });
  }
}

test("of what waited under 0.3.0, a forget lands and a lesson is offered, and the private one stays private", (box) => {
  installFixture(box, "0.3.0");
  box.commit();
  box.sh(/Webhooks.*\n.*run: (.*)/.exec(box.hardwon("add", "Next"))[1]);
  box.hardwon("restore", lessonId({ type: "fact", content: "Thumbnails are lazy" }));
  assert.deepEqual({
    last: box.contents().slice(-3),
    retired: box.contents(RETIRED).at(-1),
    leaks: box.filesWith("merger", box.path(".lavra")),
  }, {
    last: ["Next", "Webhooks arrive twice", "Thumbnails are lazy"],
    retired: "Prices are in cents",
    leaks: [],
  });
});

test("the log and the history of 0.3.0 are taken in once, and still count", (box) => {
  installFixture(box, "0.3.0");
  const state = "../home/.local/state/claude/hardwon";
  const fixture = (name) =>
    box.read(join(REPOSITORY, "tests/fixtures/releases/0.3.0", name)).replaceAll(
      "PROJECT",
      box.project,
    );
  box.write(`${state}/activity.jsonl`, fixture("activity.jsonl"));
  box.write(`${state}/history/${fingerprint(box.project)}.jsonl`, fixture("history.jsonl"));
  for (const _ of [1, 2]) {
    assert.deepEqual(jsonLines(box.hardwon("log", "--json")), jsonLines(fixture("activity.jsonl")));
  }
  assert.equal(box.has(`${state}/activity.jsonl`), false);
  box.hook(
    "auto-recall",
    failed("make tiles", "error: the glyph sheet is not baked", { session_id: "c" }),
  );
  assert.deepEqual(jsonLines(box.hardwon("scan", "--json")).map(({ sessions }) => sessions), [3]);
});

for (const command of ["add Next", "doctor --fix", "uninstall"]) {
  test(`${command} takes out the driver that 0.4.0 set up`, (box) => {
    installFixture(box, "0.4.0");
    const fixture = (name) => box.read(join(REPOSITORY, "tests/fixtures/releases/0.4.0/git", name));
    box.hardwon("init");
    box.git("config", "--unset", "merge.union.driver");
    box.append(".git/config", fixture("config").replace("PROGRAM", box.binary));
    box.write(".git/info/attributes", `*.png binary\n${fixture("attributes")}`);
    box.run("hardwon", command.split(" "));
    assert.deepEqual({
      attributes: box.read(".git/info/attributes"),
      drivers: box.read(".git/config").match(/(?<=\[merge ")\w+/g),
    }, { attributes: "*.png binary\n", drivers: command === "uninstall" ? null : ["union"] });
  });
}

test("a purge of 0.4.0, which names no project, still masks its words", (box) => {
  const purges = box.read(join(REPOSITORY, "tests/fixtures/releases/0.4.0/purges.json"));
  box.write("../home/.local/state/claude/hardwon/purges.json", purges);
  for (const name of ["a", "b"]) {
    const rows = transcriptRows({ cwd: box.project }, ["make vouchers", "error: no sheet"]);
    box.write(`../home/.claude/projects/shop/${name}.jsonl`, toLines(rows));
  }
  assert.deepEqual(jsonLines(box.hardwon("scan", "--json")).map(({ failed }) => failed), [
    "make [REDACTED]",
  ]);
});
