import assert from "node:assert/strict";
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { POSTGRES, STRIPE } from "../support/lessons.ts";
import { test } from "../support/sandbox.ts";

const FOLDER = "../vault/hardwon-shop";

function exportNotes(box) {
  box.write("../vault/Mine.md", "mine");
  box.hardwon("export", "--vault", box.path("../vault"));
  return readdirSync(box.path(FOLDER)).sort();
}

test("each lesson gets a note with front matter and links, beside an index", (box) => {
  box.seed({ content: POSTGRES, bead: "shop-1", tags: ["sql"] }, {
    content: STRIPE,
    bead: "shop-1",
  });
  const [index, stripe, postgres] = exportNotes(box);
  const note = box.read(`${FOLDER}/${postgres}`);
  assert.match(
    note,
    /^---\nid: .*\ntype: "learned"\ntags: \["sql"\]\nbead: "shop-1"\ndate: 2023-11-14/,
  );
  assert.ok(note.includes(POSTGRES) && note.includes(`[[${stripe.slice(0, -3)}|`));
  assert.equal(box.read(`${FOLDER}/${index}`).match(/\[\[/g).length, 2);
});

test("a repeat changes nothing, and only unedited notes of ours are removed", (box) => {
  box.seed(POSTGRES, STRIPE);
  const [, stripe, postgres] = exportNotes(box);
  const stamps = () => exportNotes(box).map((name) => statSync(box.path(`${FOLDER}/${name}`)).ino);
  assert.deepEqual(stamps(), stamps());
  box.append(`${FOLDER}/${stripe}`, "My remark\n");
  box.write(`${FOLDER}/own.md`, "own");
  box.write(`${FOLDER}/copy.md`, box.read(`${FOLDER}/${postgres}`));
  for (const { id } of box.recall()) box.hardwon("forget", id);
  assert.deepEqual(exportNotes(box), ["copy.md", "index.md", stripe, "own.md"]);
  assert.match(box.read(`${FOLDER}/${stripe}`), /My remark/);
});

test("a lesson's text stays text, and its file name is safe", (box) => {
  const text =
    '../CON: "x"\n---\nevil: true\n<img src=x> ![[Secret]] ![a](http://x) `$= 1` <% y %>';
  box.seed({ content: text, type: text, bead: text, tags: [text] }, "数据库");
  const names = exportNotes(box);
  assert.ok(names.length === 3 && names.every((name) => /^[a-z\d-]{1,120}\.md$/.test(name)));
  for (const name of names) {
    const [, properties, body, ...more] = box.read(`${FOLDER}/${name}`).split(/^---\n/m);
    assert.deepEqual(more, []);
    assert.doesNotMatch(properties, /^evil|\[\[|</m);
    assert.doesNotMatch(body, /<|!\[|(?<!\\|x)`(?!http)/i);
  }
  assert.doesNotMatch(box.hardwon("export"), /<|!\[/);
});

test("a missing vault, or a folder that is a link, is refused", (box) => {
  box.seed(STRIPE);
  assert.match(box.refusal(["export", "--vault", "../vault"]), /there is no folder/);
  box.write("../vault/Mine.md", "");
  symlinkSync(box.home, box.path(FOLDER));
  assert.match(box.refusal(["export", "--vault", "../vault"]), /symlink/);
});

test("without --vault it prints one digest, with secrets redacted", (box) => {
  box.seed({ content: "Use password=hunter2-91x", type: "fact" }, { content: STRIPE, bead: "s-1" });
  assert.equal(
    box.hardwon("export").replace(/`\w{12}`/g, "ID"),
    `# Lessons of shop\n\n2 lessons.\n\n## LEARNED\n\n- ${STRIPE} (s-1, 2023-11-14, ID)\n\n` +
      "## FACT\n\n- Use password=\\[REDACTED\\] (2023-11-14, ID)\n",
  );
});

test("tags in any script, addresses and indented code stay as typed", (box) => {
  const content = "See https://example.com/~a/_b#c\n\n    ls *.ts | wc";
  box.seed({ content, tags: ["हिंदी"] });
  const note = box.read(`${FOLDER}/${exportNotes(box)[1]}`);
  assert.ok(note.includes('tags: ["हिंदी"]'));
  assert.ok(note.includes("`https://example.com/~a/_b#c`\n\n```\n    ls *.ts | wc\n```"));
});
