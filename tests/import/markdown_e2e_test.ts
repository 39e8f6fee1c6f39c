import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileUse } from "../support/events.ts";
import { STRIPE } from "../support/lessons.ts";
import { test, toLines } from "../support/sandbox.ts";

test("sections of one file are imported, listed and taken back", (box) => {
  box.write(
    "AGENTS.md",
    "# Shop\n\n## Gotchas\n\n- Refunds are sent in cents only\n\n## 🧪 Testing\n\n- The suite needs a fresh database\n",
  );
  for (const heading of ["gotchas", "## Testing", "Gotchas"]) {
    box.hardwon("import", "AGENTS.md", "--section", heading);
  }
  box.hardwon("add", STRIPE);
  assert.equal(box.recall("--document", "AGENTS.md").length, 2);
  assert.match(
    box.refusal(["import", "AGENTS.md", "--section", "Style"]),
    /no heading is "Style".*"Gotchas"/,
  );
  assert.equal(
    box.hardwon("forget", "--document", "./AGENTS.md", "--dry-run").match(/^Would retire/gm).length,
    2,
  );
  assert.equal(box.recall().length, 3);
  box.hardwon("forget", "--document", "AGENTS.md");
  assert.deepEqual(box.recalled(), [STRIPE]);
});

const fixture = (name) =>
  readFileSync(`${import.meta.dirname}/../fixtures/imports/${name}`, "utf8");

const idOf = (box, query) => box.recall(query)[0].id;

for (
  const [name, { place_at, lessons, together, apart, absent }] of Object.entries(
    JSON.parse(fixture("expected.json")),
  )
) {
  test(`${name} gives its ${lessons} lessons`, (box) => {
    box.hardwon("import", box.write(place_at, fixture(name)));
    const holdsAll = (texts) =>
      box.contents().some((content) => texts.every((text) => content.includes(text)));
    assert.equal(box.contents().length, lessons);
    assert.deepEqual([
      together.filter((texts) => !holdsAll(texts)),
      apart.filter(holdsAll),
      absent.filter((text) => holdsAll([text])),
    ], [[], [], []]);
  });
}

test("a long lesson from outside the project is imported whole", (box) => {
  const text = `${"It goes on. ".repeat(100)}Never at night.`;
  box.hardwon("import", box.write("../notes.md", `- ${text}`));
  assert.deepEqual(box.contents(), [text]);
});

test("a transcript, and export's own file, are refused as what they are", (box) => {
  box.seed("One lesson");
  const rows = toLines([{ type: "queue-operation", sessionId: "s", content: "my prompt" }]);
  assert.match(box.refusal(["import", box.write("../session.jsonl", rows)]), /transcript/);
  const { code, stdout } = box.run("hardwon", [
    "import",
    box.write("ALL.md", box.hardwon("export")),
  ]);
  assert.match(stdout, /written by hardwon export/);
  assert.deepEqual([code, box.contents()], [1, ["One lesson"]]);
});

test("a folder gives no local or ignored file, unless that is named", (box) => {
  box.write(".gitignore", "scratch/\n");
  for (const name of ["CLAUDE.local.md", "scratch/a.md", "docs/a.md"]) {
    box.write(name, `- It is in ${name}`);
  }
  assert.match(box.hardwon("import", "."), /Added 1 lesson, skipped 2/);
  for (const name of ["CLAUDE.local.md", "scratch"]) {
    assert.match(box.hardwon("import", name), /Added 1/);
  }
});

test("import memory skips notes that may be another project's, or have no type", (box) => {
  const note = (folder, name, type = "project") =>
    box.write(`${folder}/${name}.md`, `---\ntype: ${type}\n---\nOf ${name}`);
  const slugged = `../home/.claude/projects/${box.project.replace(/[^a-zA-Z\d]/g, "-")}`;
  note(`${slugged}/memory`, "untyped", "");
  assert.match(box.hardwon("import", "memory"), /Added 0[^]*without a type/);
  note(`${slugged}/memory`, "a twin");
  box.write(`${slugged}/s.jsonl`, toLines([{ cwd: box.project.replace(/\/shop$/, "-shop") }]));
  assert.match(box.hardwon("import", "memory"), /Added 0[^]*other projects use too/);
  note("../everywhere", "all projects");
  box.write("../home/.claude/settings.json", { autoMemoryDirectory: box.path("../everywhere") });
  assert.match(box.hardwon("import", "memory"), /Added 0[^]*other projects use too/);
  note("../own", "this one");
  box.write(".claude/settings.local.json", { autoMemoryDirectory: box.path("../own") });
  box.hardwon("import", "memory");
  assert.deepEqual(box.contents(), ["Of this one"]);
});

test("a bullet that two documents share stays while one has it", (box) => {
  for (const name of ["a", "b"]) {
    box.hardwon("import", box.write(`${name}.md`, "- Round each line first"));
  }
  const left = ["a", "b"].map((name) => {
    box.hardwon("import", box.write(`${name}.md`, "<!-- empty -->"));
    return box.recall().length;
  });
  assert.deepEqual(left, [1, 0]);
});

test("a rule follows its reworded bullet. Without a clear successor, the lesson stays and is named", (box) => {
  const load = (first) =>
    box.hardwon("import", box.write("a.md", `## Data\n- ${first}\n- Rates change in January`));
  load("Never wipe the shared fixtures");
  box.hardwon("rules", idOf(box, "wipe"), "--on-command", "wipe");
  load("Never wipe the shared fixtures by hand");
  assert.match(box.hardwon("rules", "--try", "wipe"), /^\w+ [^\n]*by hand\n[^\n]*\n$/);
  assert.match(load("Invoices are numbered yearly"), /stays for its rule: .*by hand/);
  assert.match(box.hardwon("rules", "--try", "wipe"), /by hand/);
});

test("importing again what 0.2.0 imported doubles nothing, keeps rules and revives nothing", (box) => {
  const items = [
    "Round **each** line first",
    "Rates change in January",
    "Invoices are numbered yearly",
    "Refunds skip the tax",
  ];
  box.seed(
    ...items.map((item) => ({
      content: `${item.replaceAll("**", "")} (Tax)`,
      source: "markdown",
      document: "a.md",
    })),
  );
  box.hardwon("rules", idOf(box, "round"), "--always");
  box.hardwon("forget", idOf(box, "january"));
  box.hardwon("forget", idOf(box, "invoices"));
  box.write("a.md", `## Tax\n${items.map((item) => `- ${item}\n`).join("")}`);
  for (const _ of [1, 2]) {
    box.hardwon("import", "a.md");
    assert.deepEqual(box.recalled().sort(), [`Tax\n- ${items[3]}`, `Tax\n- ${items[0]}`]);
    assert.match(box.hardwon("rules"), /Round \*\*each/);
  }
});

test("two repositories of one name keep their notes in one vault", (box) => {
  mkdirSync(box.path("../vault"));
  for (const [cwd, text] of [["../a/api", "Alpha"], ["../b/api", "Beta"], ["../a/api", "Gamma"]]) {
    box.write(`${cwd}/.keep`, "");
    box.sh(`git init -q; hardwon add "FACT: ${text}"; hardwon export --vault ../../vault`, { cwd });
  }
  assert.deepEqual(
    ["Alpha", "Beta", "Gamma"].map((text) => box.filesWith(text, box.path("../vault")).length),
    [2, 2, 2],
  );
});

for (
  const [file, scope] of [
    [".claude/rules/a.md", "paths: src/**/*.ts"],
    [".claude/rules/a.md", "paths:\n  - **/*.ts"],
    [".github/instructions/a.instructions.md", 'applyTo: "**/*.ts"'],
  ]
) {
  test(`the scope ${JSON.stringify(scope)} is kept, and init names its folder`, (box) => {
    box.write(file, `---\n${scope}\n---\n- Prices are whole cents everywhere\n`);
    assert.ok(box.hardwon("init").includes(`hardwon import ${dirname(file)}`));
    box.hardwon("import", dirname(file));
    assert.match(
      box.hook("auto-recall", fileUse(box.write("src/cart/a.ts", ""))).context,
      /whole cents/,
    );
  });
}

test("a file of a scope that never was is not said to be deleted", (box) => {
  box.write(
    ".cursor/rules/a.mdc",
    "---\nglobs: Makefile,*.mk\n---\n- Recipes are indented with tabs\n",
  );
  box.commit();
  box.hardwon("import", ".cursor/rules");
  assert.match(box.hardwon("review"), /^Nothing to review/);
});

test("a hookify rule is skipped by name", (box) => {
  const file = box.write(
    ".claude/hookify.rm.local.md",
    "---\nname: rm\nevent: bash\npattern: rm\\s+-rf\n---\nCheck the path before you delete\n",
  );
  assert.match(box.hardwon("import", file), /Added 0 lessons[^]*hookify rule/);
});

function writeLessonFolder(box) {
  for (
    const [name, status] of Object.entries({
      Quoting: "active",
      Retries: "active",
      Polling: "active",
      Mocks: "archived",
      Locks: "deprecated",
    })
  ) {
    box.write(
      `lessons/${name}.md`,
      `---\nstatus: ${status}\n---\n# ${name}\n## Regel\nMind the ${name}.\n## Erkennung\n- ${name} fail at night\n- ${name} fail by day\n## Only in ${name}\nMore on ${name}.\n## Related\n- [Others](./others.md)\n`,
    );
  }
}

test("a folder of files under the same headings gives a lesson for each, less the archived ones", (box) => {
  writeLessonFolder(box);
  assert.match(
    box.hardwon("import", "lessons"),
    /Added 3 lessons, skipped 2[^]*1 document whose status is "archived"/,
  );
  assert.match(box.recalled("quoting")[0], /^Quoting\n## Regel[^]*by day[^]*More on Quoting\.$/);
  assert.match(
    box.hardwon("import", "lessons/Retries.md"),
    /^Added 0 lessons, skipped 1\.\n {2}1 already stored\n$/,
  );
});

test("a file with its folder's front matter is one lesson under other headings too", (box) => {
  writeLessonFolder(box);
  const sections =
    "# Odd\n## Zweck\n- Odd things fail at night\n- Odd things fail by day\n## Mehr\nOdd.";
  box.write("lessons/Odd.md", `---\nstatus: active\n---\n${sections}`);
  assert.match(box.hardwon("import", "lessons", "--dry-run"), / 4 lessons/);
  box.write("lessons/Odd.md", sections);
  assert.match(box.hardwon("import", "lessons", "--dry-run"), / 6 lessons/);
});

test("importing again what 0.4.0 tore apart doubles nothing, loses no rule and revives nothing", (box) => {
  writeLessonFolder(box);
  const piece = (name, content, more) => ({
    content: `${name}\n${content}`,
    source: "markdown",
    document: `lessons/${name}.md`,
    ...more,
  });
  const rules = (level) => ({ rules: [{ on: "command", pattern: "wipe", revision: 1, level }] });
  box.seed(
    piece("Quoting", "Regel\nMind the Quoting.", rules("deny")),
    piece("Quoting", "Erkennung\n- Quoting fail at night", rules()),
    piece("Retries", "Regel\nMind the Retries."),
    piece("Retries", "Erkennung\n- Retries fail by day"),
    piece("Mocks", "Regel\nMind the Mocks."),
  );
  box.commit();
  box.hardwon("forget", idOf(box, "retries day"));
  for (const _ of [1, 2]) {
    box.hardwon("import", "lessons");
    assert.deepEqual(box.recalled().map((text) => text.split("\n", 2).join(" ")).sort(), [
      "Polling ## Regel",
      "Quoting ## Regel",
      "Retries Regel",
    ]);
    assert.match(box.hardwon("rules"), /Quoting[^]*--on-command wipe --level deny/);
  }
});

test("import says that it does not take alwaysApply over", (box) => {
  const path = box.write(
    ".cursor/rules/a.mdc",
    "---\nalwaysApply: true\n---\n- Prices are whole cents\n",
  );
  assert.match(box.hardwon("import", path), /alwaysApply: true.*hardwon rules ID --always/);
});
