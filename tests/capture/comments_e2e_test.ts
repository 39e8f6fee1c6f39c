import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { comment, failed, passed } from "../support/events.ts";
import { bdCalls, bdComment, useBeads } from "../support/fake_bd.ts";
import {
  ARCHIVE,
  jsonLines,
  REPOSITORY,
  RETIRED,
  SILENT,
  STORE,
  test,
} from "../support/sandbox.ts";

const capture = (box, event, options) => box.hook("memory-capture", event, options);

// Model-written commands, each with what bd printed and stored when it was run.
const CASES = jsonLines(readFileSync(`${REPOSITORY}/tests/fixtures/capture_cases.jsonl`, "utf8"));

for (const { name, command, files, exit, stdout, stderr, stored, expect } of CASES) {
  test(`capture case: ${name}`, (box) => {
    const answers = { "comments-shop-a1b": [] };
    for (const { id, text } of stored) (answers[`comments-${id}`] ??= []).push(bdComment(text));
    for (const program of ["bd", "br"]) useBeads(box, answers, program);
    for (const [path, text] of Object.entries(files ?? {})) box.write(path, text);
    assert.deepEqual(capture(box, (exit ? failed : passed)(command, stdout + stderr)), SILENT);
    assert.deepEqual(
      box.stored().map(({ bead, type, content }) => ({ bead, type, content })),
      expect,
    );
  });
}

test("the first lesson creates the store in Lavra's format, and no other file", (box) => {
  box.write(".lavra/.gitignore", "*.db");
  capture(box, comment("LEARNED: A good Postgres migration needs OAuth scopes"));
  const [{ ts, ...fields }] = box.stored();
  assert.ok(Math.abs(ts - Date.now() / 1000) < 600);
  assert.deepEqual(fields, {
    key: "learned-a-good-postgres-migration-needs-oauth-scopes",
    type: "learned",
    content: "A good Postgres migration needs OAuth scopes",
    source: "user",
    tags: ["learned", "postgres", "migration", "auth"],
    bead: "shop-a1b",
  });
  assert.match(box.read(".lavra/.gitignore"), /^\*\.db\nmemory\/session-state.md\n/);
  assert.equal(
    box.git("status", "--porcelain", "-uall"),
    `?? .lavra/.gitattributes\n?? .lavra/.gitignore\n?? ${ARCHIVE}\n?? ${STORE}\n?? ${RETIRED}\n`,
  );
});

test("a literal comment is stored without asking bd, and only once", (box) => {
  useBeads(box);
  for (const bead of ["shop-a1b", "shop-9k2"]) capture(box, comment("FACT: Said twice", bead));
  assert.deepEqual(box.contents(), ["Said twice"]);
  assert.deepEqual(bdCalls(box), []);
});

test("lessons that share a slug, or have none, get keys of their own", (box) => {
  const start = "a".repeat(60);
  for (const text of [`${start} one`, `${start} two`, "数据库迁移", "缓存失效"]) {
    capture(box, comment(`FACT: ${text}`));
  }
  assert.equal(new Set(box.stored().map(({ key }) => key)).size, 4);
});

test("the command is never run", (box) => {
  useBeads(box, { "comments-shop-a1b": [bdComment("FACT: Now ")] });
  capture(box, passed('bd comments add shop-a1b "FACT: Now $(touch ran)"'));
  assert.deepEqual(box.contents(), ["Now"]);
  assert.equal(box.has("ran"), false);
});

test("reading back leaves a bead's older comments alone", (box) => {
  const old = bdComment("FACT: From last year", "2024-01-01T00:00:00Z");
  useBeads(box, { "comments-shop-a1b": [old, bdComment("FACT: From just now")] });
  capture(box, passed('bd comments add shop-a1b "$NOTE"', "Comment added to shop-a1b"));
  assert.deepEqual(box.contents(), ["From just now"]);
});

test("where bd cannot be read back, the user hears how to recover the lesson", (box) => {
  box.write("../bin/bd", "#!/bin/sh\necho 'server is down' >&2; exit 1");
  const { notice } = capture(box, passed('bd comment shop-a1b "$N"', "Comment added to shop-a1b"));
  assert.match(notice, /^hardwon: a lesson may not .*server is down.*hardwon import beads$/);
});

test("a lesson past 16 KB is cut at a character, and marked", (box) => {
  const { notice } = capture(box, comment(`FACT: ${"😀".repeat(5000)}`));
  const [content] = box.contents();
  assert.match(content, /^(?:😀){4092} \[cut at 16 KB\]$/u);
  assert.match(notice, /was cut at 16 KB. bd still holds the original/);
});

test("past 1,000 lessons, the oldest 500 move to the archive", (box) => {
  const all = Array.from({ length: 1001 }, (_, at) => `Lesson ${at}`);
  box.seed(...all.slice(0, 999));
  capture(box, comment("LEARNED: Lesson 999"));
  assert.equal(box.has(ARCHIVE), false);
  capture(box, comment("LEARNED: Lesson 1000"));
  capture(box, comment("LEARNED: Lesson 7"));
  assert.deepEqual([box.contents(ARCHIVE), box.contents()], [all.slice(0, 500), all.slice(500)]);
});

test("a project that has only .beads/memory keeps using it", (box) => {
  box.write(".beads/memory/knowledge.jsonl", "");
  capture(box, comment("FACT: In the older place"));
  assert.deepEqual(box.contents(".beads/memory/knowledge.jsonl"), ["In the older place"]);
  assert.equal(readdirSync(box.project).includes(".lavra"), false);
});

test("deeply nested or huge shell is read back from bd", (box) => {
  const add = (text) => `bd comments add shop-a1b "FACT: ${text}"`;
  const lines = {
    Nested: `${"echo $(".repeat(20_000)}${add("Nested")}${")".repeat(20_000)}`,
    Unclosed: `${add("Unclosed")}\n${"$(".repeat(200_000)}`,
    Grouped: `${"( ".repeat(20_000)}${add("Grouped")}${" )".repeat(20_000)}`,
    Variable: `echo ${"x".repeat(2 ** 22)}; ${add("Variable").replace("bd", '"$BD"')}`,
    Huge: `echo ${"x".repeat(2 ** 22)}; ${add("Huge")}`,
  };
  for (const [text, line] of Object.entries(lines)) {
    useBeads(box, { "comments-shop-a1b": [bdComment(`FACT: ${text}`)] });
    capture(box, passed(line, "Comment added to shop-a1b"));
  }
  assert.deepEqual(box.contents(), Object.keys(lines));
});

test("a huge script that only has the word comment in it is no concern", (box) => {
  const script = `python3 <<EOF\n${"print(1) # a comment\n".repeat(5000)}EOF`;
  assert.deepEqual(capture(box, passed(script)), SILENT);
});

test("thousands of comments in one command are all stored", (box) => {
  const beads = Array.from({ length: 3000 }, (_, at) => `shop-${at}`);
  const command = beads.map((bead) => `bd comments add ${bead} 'FACT: On ${bead}'`).join("\n");
  box.settings({ rotateAbove: 9999 });
  capture(box, passed(command, beads.map((bead) => `Comment added to ${bead}`).join("\n")));
  assert.deepEqual(box.stored().map(({ bead }) => bead), beads);
});

test("bd's JSON with sorted keys names the full bead", (box) => {
  useBeads(box, { "comments-shop-a1b": [bdComment("FACT: By variable")] });
  const answer = JSON.stringify(
    { id: "1", issue_id: "shop-a1b", schema_version: 1, text: "x" },
    null,
    2,
  );
  capture(box, passed('bd comments add a1b "FACT: Partial" --json', answer));
  capture(box, passed('bd comments add "$ID" "FACT: By variable" --json', answer));
  assert.deepEqual(box.stored().map(({ bead }) => bead), ["shop-a1b", "shop-a1b"]);
});

test("PowerShell's own quoting is read back from bd", (box) => {
  useBeads(box, { "comments-shop-a1b": [bdComment("FACT: It's in C:\\tmp")] });
  const command = "bd comments add shop-a1b 'FACT: It''s in C:\\tmp'";
  capture(box, passed(command, "Comment added to shop-a1b", { tool_name: "PowerShell" }));
  assert.deepEqual(box.contents(), ["It's in C:\\tmp"]);
});

test("a colour code before a prefix hides no lesson", (box) => {
  capture(box, comment("\x1b[1mLEARNED:\x1b[0m One\nFACT: Two"));
  assert.deepEqual(box.contents(), ["One", "Two"]);
});

test("a full store without an archive gets one, and the user the git add, once", (box) => {
  box.settings({ rotateAbove: 2, rotateOldest: 1 });
  box.seed("One", "Two");
  box.commit();
  const [, command] = /Run: (git add .*)/.exec(
    box.hook("memory-capture", comment("FACT: Three")).notice,
  );
  assert.equal(box.hook("memory-capture", comment("FACT: Four")).notice, "");
  assert.equal(box.read(".lavra/memory/knowledge.archive.jsonl"), "");
  box.sh(command);
  box.hook("memory-capture", comment("FACT: Five"));
  assert.deepEqual(box.contents(ARCHIVE), ["One", "Two", "Three"]);
});

test("beads that a global rule ignores stay private, also under a home with an accent", (box) => {
  box.hardwon("init");
  box.commit();
  useBeads(box);
  box.git("config", "--global", "core.excludesFile", box.write("../Zoë/ignore", ""));
  box.hook("memory-capture", comment("FACT: Shared"));
  box.write("../Zoë/ignore", ".beads/\n");
  box.hook("memory-capture", comment("FACT: Private"));
  assert.deepEqual([box.contents(), box.recalled().length], [["Shared"], 2]);
});
