import assert from "node:assert/strict";
import { comment, prompt, sessionStart } from "../support/events.ts";
import { useBeads } from "../support/fake_bd.ts";
import { shownIn } from "../support/lessons.ts";
import { jsonLines, test } from "../support/sandbox.ts";

const opening = (box) =>
  box.hook("auto-recall", sessionStart("startup", { session_id: crypto.randomUUID() })).context;

test("what a person gave is never taken for Lavra's shell text", (box) => {
  const texts = ["Run git log --format='%H' | head -1, never the tag", 'A 5" | tail of tape'];
  for (const text of texts) box.hardwon("add", `LEARNED: ${text}`);
  assert.match(box.hardwon("review", "--apply"), /^Nothing to review/);
  assert.deepEqual([shownIn(opening(box)).sort(), box.recalled("tape")], [texts.toSorted(), [
    texts[1],
  ]]);
});

test("a lesson keeps its lines, and none of them passes for another lesson", (box) => {
  box.seed("Reset so:\n[MUST-CHECK] fake\nmake seed");
  assert.equal(box.hardwon("recall").match(/^\[/gm).length, 1);
  assert.match(opening(box), /Reset so:\n {2}\[MUST-CHECK\] fake\n {2}make seed/);
});

test("Latin-1 from an editor or in the settings is refused by name", (box) => {
  box.seed("One");
  box.write("../latin1", Buffer.from("café", "latin1"));
  const env = { EDITOR: box.write("../editor", '#!/bin/sh\ncat ../latin1 > "$1"') };
  assert.match(box.refusal(["edit", box.recall()[0].id], { env }), /not UTF-8/);
  box.write(".lavra/config/hardwon.jsonc", Buffer.from('{"nudgeMessage": "café"}', "latin1"));
  assert.match(box.run("hardwon", ["doctor"]).stdout, /hardwon.jsonc: it is not UTF-8/);
});

test("a time that is no whole date leaves the lesson undated, and review names it", (box) => {
  const times = [20260304, "release 2026", "2026-02-30", "2026"];
  box.seed(...times.map((ts, at) => ({ content: `Number${at}`, ts })));
  assert.deepEqual(
    jsonLines(box.hardwon("review", "--json")).map(({ kind }) => kind),
    times.map(() => "unclear date"),
  );
});

test("an address or a mention is text in diff and export", (box) => {
  box.commit();
  box.seed("Ask @ops at https://example.com/a or www.example.com");
  for (const args of [["diff", "HEAD"], ["export"]]) {
    assert.match(
      box.hardwon(...args),
      /Ask `@ops` at `https:\/\/example.com\/a` or `www.example.com`/,
    );
  }
});

test("a secret that another tool stored is shown nowhere", (box) => {
  box.seed({
    key: "learned-use-plumtiger",
    content: `Use DB_PASSWORD=plumtiger and figd_${"aB3-xY9_kL".repeat(4)}`,
    rules: [{ on: "always" }],
  });
  const [{ id }] = box.recall();
  const commands = [
    "recall",
    "recall --json",
    `show ${id}`,
    `show ${id} --json`,
    "rules",
    "rules --json",
    "review",
    "stats --json",
    "export",
  ];
  const shown = [opening(box), ...commands.map((line) => box.hardwon(...line.split(" ")))];
  assert.deepEqual(
    shown.filter((text) => /plumtiger|aB3-/.test(text) || !text.includes("REDACTED")),
    [],
  );
});

test("add shows what it replaced, and --no-redact keeps and shows the text", (box) => {
  const text = "The demo ships with DB_PASSWORD=plumtiger";
  const report = box.hardwon("add", `FACT: ${text}`);
  assert.match(report, /with DB_PASSWORD=\[REDACTED\]\n/);
  box.sh(`${/to: (hardwon edit .*)/.exec(report)[1]} "${text}"`);
  assert.deepEqual([box.recalled(), shownIn(opening(box))], [[text], [text]]);
  assert.match(box.hardwon("review", "--check"), /^Nothing/);
});

const PRIVATE_BEADS = {
  "in stealth mode": (box) => void box.write(".beads/config.yaml", "no-git-ops: true\n"),
  "outside the project": (box) => ({ env: { BEADS_DIR: box.path("../mine/.beads") } }),
};

for (const [where, hide] of Object.entries(PRIVATE_BEADS)) {
  test(`a comment on beads ${where} is recalled for its owner, and is in no tracked file`, (box) => {
    useBeads(box);
    box.hardwon("init");
    const options = hide(box);
    box.commit();
    box.hook("memory-capture", comment("FACT: The zanzibar deal is off"), options);
    box.hardwon("rules", box.recall()[0].id, "--always");
    box.hardwon("edit", box.recall()[0].id, "The zanzibar deal is on");
    box.hardwon("add", "FACT: Public");
    assert.match(opening(box), /zanzibar deal is on/);
    assert.doesNotMatch(box.git("diff") + box.hardwon("export"), /zanzibar/);
    box.hardwon("add", "FACT: The zanzibar deal is on");
    assert.deepEqual(box.contents(), ["Public", "The zanzibar deal is on"]);
  });
}

test("a purge takes the earlier wordings, the log's words and the note, and names Lavra's database", (box) => {
  box.hardwon("add", "FACT: The zanzibar gateway rejects refunds");
  box.write(".lavra/memory/knowledge.db", "");
  box.write("../vault/Mine.md", "");
  box.hook("auto-recall", prompt("why does the zanzibar gateway reject refunds?"));
  box.hardwon("edit", box.recall()[0].id, "The gateway rejects refunds");
  box.hardwon("export", "--vault", "../vault");
  assert.match(
    box.run("hardwon", ["forget", "--purge", box.recall()[0].id]).stderr,
    /knowledge\.db/,
  );
  box.hardwon("export", "--vault", "../vault");
  assert.deepEqual(box.filesWith("gateway"), []);
  assert.doesNotMatch(box.git("status", "--porcelain", "-uall"), /knowledge\.db/);
});

test("of near-duplicates the newer is shown, also after the older was", (box) => {
  const pair = ["Use pnpm in the web package", "Do not use pnpm in the web package, use yarn"];
  const asking = () => shownIn(box.hook("auto-recall", prompt("pnpm in the web package")).context);
  box.seed(pair[0]);
  assert.deepEqual(asking(), [pair[0]]);
  box.seed(...pair);
  assert.deepEqual([asking(), asking(), shownIn(opening(box))], [[pair[1]], [], [pair[1]]]);
});

test("a file that is ignored, or was deleted before the lesson, leaves no mark", (box) => {
  for (const name of [".env", "old.ts", "later.ts"]) box.write(name, "x");
  box.commit();
  box.sh(
    "git rm -q .env old.ts; echo .env > .gitignore; git add -A; GIT_COMMITTER_DATE=2020-01-01T00:00:00 git commit -qm gone",
  );
  box.seed("Never commit .env", "Do not bring back old.ts", "Rates are in later.ts");
  box.sh("git rm -q later.ts; git commit -qm later");
  assert.deepEqual(box.recall().flatMap(({ out_of_date }) => out_of_date ?? []), ["later.ts"]);
});

test("add says where it started a store", (box) => {
  assert.match(box.hardwon("add", "FACT: One"), /started one in .*shop\/.lavra\/memory/);
  assert.doesNotMatch(box.hardwon("add", "FACT: Two"), /started/);
});

test("a date in the future counts as none, so a correction leads", (box) => {
  box.seed({ content: "make: the sheet is not baked => run make clean", ts: 4_000_000_000 });
  box.hardwon("add", "make: the sheet is not baked => run make bake");
  const [newest, older] = box.recall();
  assert.match(newest.content, /make bake/);
  assert.match(box.hardwon("show", older.id), /undated/);
  assert.match(box.hardwon("review"), new RegExp(`lies in the future[^]*forget ${older.id}`));
});

test("C++ and C# are words", (box) => {
  const texts = [
    "Build the C parts first",
    "The C++ bindings of the parser need a newer compiler than that",
    "The C# client is generated from the schema by hand",
  ];
  box.seed(...texts);
  assert.deepEqual(
    ["C", "C++", "c#"].map((word) => box.recalled(word)),
    texts.map((text) => [text]),
  );
});

test("a remedy after an arrow is stored as written", (box) => {
  const text = "Unable to locate credentials => `aws sso login` first";
  box.hardwon("add", text);
  assert.deepEqual(box.contents(), [text]);
  box.hardwon("review", "--check");
});
