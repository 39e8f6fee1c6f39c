// Each folder of fixtures/releases was written by that release's binary.

import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { lessonId } from "../../lib/lesson/identity.ts";
import { filesBelow } from "../../lib/support/files.ts";
import { fingerprint } from "../../lib/support/fingerprint.ts";
import { failed } from "../support/events.ts";
import { JOURNAL, jsonLines, REPOSITORY, RETIRED, test } from "../support/sandbox.ts";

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
};

for (const [release, { live, rules }] of Object.entries(RELEASES)) {
  test(`what ${release} stored opens whole`, (box) => {
    installFixture(box, release);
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
