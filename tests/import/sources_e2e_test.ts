import assert from "node:assert/strict";
import { bdComment, bead, useBeads } from "../support/fake_bd.ts";
import { lesson, test, toLines } from "../support/sandbox.ts";

const summary = (box) => box.stored().map(({ type, content, bead }) => [type, content, bead]);
const MAY_DAY = "2024-05-01T00:00:00Z";

test("import beads takes prefixed comments with their dates, and memories", (box) => {
  useBeads(box, {
    export: toLines([
      bead("shop-1", "Newer bd", { comments: [bdComment("FACT: Inline", MAY_DAY)] }),
      bead("shop-2", "Older bd", { status: "closed", comment_count: 2 }),
    ]),
    "comments-shop-2": [bdComment("DECISION: Asked for", "2024-06-01"), bdComment("Looks good")],
    memories: { schema_version: 1, deploy: "Deploy on Tuesdays" },
  });
  assert.match(box.hardwon("import", "beads", "--dry-run"), /^Would add 3 lessons, skipped 1/);
  assert.equal(box.has(".lavra"), false);
  assert.match(box.hardwon("import", "beads"), /Added 3 lessons, skipped 1.\n +1 comment without/);
  assert.deepEqual(summary(box), [
    ["fact", "Inline", "shop-1"],
    ["decision", "Asked for", "shop-2"],
    ["fact", "Deploy on Tuesdays", ""],
  ]);
  assert.equal(box.stored()[0].ts, Date.parse(MAY_DAY) / 1000);
  assert.match(box.hardwon("import", "beads"), /Added 0 lessons, skipped 4.\n +3 already stored/);
});

test("import mulch maps its types, and skips what is no longer live", (box) => {
  const record = (type, fields) => ({ type, recorded_at: MAY_DAY, ...fields });
  box.write(
    ".mulch/expertise/billing.jsonl",
    toLines([
      "# a banner",
      record("convention", { id: "mx-1", content: "Old rule" }),
      record("convention", { content: "Prices in cents", supersedes: ["mx-1"] }),
      record("failure", {
        description: "Hangs",
        resolution: "Flush",
        evidence: { bead: "shop-1" },
      }),
      record("decision", { title: "Use SQL", rationale: "Joins", files: ["db.ts"] }),
      record("guide", { name: "Gone", description: "x", status: "deprecated" }),
      record("hunch", { note: "A custom type" }),
      "{torn",
    ]),
  );
  const report = box.hardwon("import", "mulch");
  assert.match(report, /Added 4 lessons, skipped 3[^]*billing.jsonl:8[^]*superseded[^]*deprecated/);
  assert.deepEqual(summary(box), [
    ["pattern", "Prices in cents", ""],
    ["learned", "Hangs\nResolution: Flush", "shop-1"],
    ["decision", "Use SQL: Joins", ""],
    ["fact", "A custom type", ""],
  ]);
  assert.ok(box.stored().every(({ tags }) => tags.includes("billing")));
  assert.deepEqual(box.stored()[2].files, ["db.ts"]);
});

test("import FILE keeps keys, dates and unknown fields, and counts what it skips", (box) => {
  const kept = lesson({ key: "own-key", content: "New", tags: ["learned", "x"], stars: 3 });
  box.seed("Known");
  const file = box.write("../other.jsonl", toLines([kept, lesson("Known"), "{torn"]));
  assert.equal(
    box.hardwon("import", file),
    "Added 1 lesson, skipped 2.\n  1 already stored\n  1 unreadable, not a JSON object (line 3)\n",
  );
  assert.deepEqual(box.stored()[1], { ...kept, imported: true });
});

test("an import that has no source fails with the remedy", (box) => {
  assert.match(box.refusal(["import", "beads"]), /bd is not on PATH/);
  assert.match(box.refusal(["import", "mulch"]), /no .mulch folder/);
  assert.match(box.refusal(["import", "missing.jsonl"]), /there is no file/);
  assert.match(box.refusal(["import", box.write("a.csv", "a,b\n")]), /one JSON object/);
});

test("import mulch keeps the files that were meant, seeds, and supersedes across domains", (box) => {
  const pattern = (name, fields) => ({ type: "pattern", name, description: "d", ...fields });
  box.write(".mulch/expertise/a.jsonl", toLines([pattern("Old", { id: "mx-1" })]));
  const files = ["CHANGELOG.md", "src/a.ts", "src/b.ts", "src/tax.ts"];
  const fields = {
    files,
    dir_anchors: ["src/pay"],
    supersedes: ["mx-1"],
    evidence: { seeds: "shop-8cd7" },
  };
  box.write(".mulch/expertise/b.jsonl", toLines([pattern("Round in tax.ts", fields)]));
  box.hardwon("import", "mulch");
  assert.deepEqual(box.stored().map(({ files, bead }) => [files, bead]), [[[
    "src/tax.ts",
    "src/pay/",
  ], "shop-8cd7"]]);
});

const solution = (fix) =>
  `---\ntitle: Checkout hangs\ndate: 2024-05-01\n---\n## Problem\nIt waits.\n## Solution\n${fix}\n`;

test("a document is imported once, and its lesson replaced when it changes", (box) => {
  box.write("docs/solutions/hang.md", solution("Retry."));
  box.write("docs/solutions/README.md", "# Index");
  const first = "Checkout hangs\n## Problem\nIt waits.\n## Solution\nRetry.";
  assert.match(
    box.hardwon("import", "docs", "--dry-run"),
    /\n\[LEARNED\] Checkout hangs\n {2}## Problem/,
  );
  assert.match(box.hardwon("import", "docs"), /^Added 1 lesson, skipped 1.\n +1 index/);
  assert.match(box.hardwon("import", "docs/solutions/hang.md"), /^Added 0/);
  box.hardwon("rules", box.recall()[0].id, "--always");
  for (const fix of ["Set a timeout.", "Retry."]) {
    box.write("docs/solutions/hang.md", solution(fix));
    box.hardwon("import", "docs");
    assert.deepEqual(box.recalled(), [first.replace("Retry.", fix)]);
    assert.ok(box.hardwon("rules").includes(fix));
  }
});

test("import memory shares the notes that are not about the user, and says so", (box) => {
  const folder = `../home/.claude/projects/${box.project.replace(/[^a-zA-Z\d]/g, "-")}/memory`;
  box.write(`${folder}/MEMORY.md`, "- [Both of the notes](a.md)");
  for (const type of ["user", "project"]) {
    box.write(`${folder}/${type}.md`, `---\ntype: ${type}\n---\nOf the ${type}`);
  }
  assert.match(box.hardwon("import", "memory"), /will now be shared/);
  assert.deepEqual(box.contents(), ["Of the project"]);
});

test("init names each source with a command that imports it", (box) => {
  box.write("docs/solutions/hang.md", solution("Retry."));
  for (const name of ["my tasks/lessons.md", "CLAUDE.md"]) {
    box.write(name, `- A lesson that is in ${name}`);
  }
  const commands = box.hardwon("init").match(/hardwon import .*/g);
  for (const command of commands) box.output("sh", ["-c", command]);
  assert.deepEqual([commands.length, box.contents().length], [2, 2]);
});
