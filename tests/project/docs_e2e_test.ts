import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeCommand, failed, sessionStart } from "../support/events.ts";
import { REPOSITORY, test } from "../support/sandbox.ts";

const PAGES = ["README.md", "CHANGELOG.md", ...globSync("docs/*.md", { cwd: REPOSITORY })];
const ERROR = "error: externally-managed-environment";

const read = (page) => readFileSync(join(REPOSITORY, page), "utf8");
const blocks = (page, language) =>
  [...read(page).matchAll(/^```(\w+)\n([^]*?)\n```$/gm)].filter(([, own]) => own === language).map((
    [, , text],
  ) => text);

test("the README's examples give what it shows", (box) => {
  const [start] = blocks("README.md", "sh");
  box.sh(/^hardwon .*/m.exec(start)[0]);
  const [session] = blocks("README.md", "console");
  const replayed = session.match(/^\$ .*/gm).map((line) => `${line}\n${box.sh(line.slice(2))}`);
  assert.equal(replayed.join(""), `${session}\n`);
  const failure = failed("pip install -r requirements.txt", ERROR);
  assert.match(box.hook("auto-recall", failure).context, /use uv/);
  box.hook("memory-capture", failure);
  const { context } = box.hook("auto-recall", sessionStart("startup", { session_id: "later" }));
  assert.ok(context.includes(blocks("README.md", "text")[0]), context);
  assert.match(
    box.hook("auto-recall", beforeCommand("docker compose down -v")).block,
    /make reset/,
  );
});

test("the ask is worded as the page on errors shows it", (box) => {
  box.seed();
  const { context } = box.hook("memory-capture", failed("pip install httpx", ERROR));
  assert.deepEqual(blocks("docs/errors.md", "text"), [context]);
});

Deno.test("each link in the docs leads to a page and a heading", () => {
  const anchorsOf = (page) =>
    read(page).match(/(?<=^#+ ).*/gm).map((title) =>
      title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-")
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      return !existsSync(join(REPOSITORY, target)) ||
        (anchor && !anchorsOf(target).includes(anchor));
    }).map(([link]) => `${page} ${link}`)
  );
  assert.deepEqual(broken, []);
});

for (
  const [, command, stopped, spared] of read("docs/rules.md").matchAll(
    /^(hardwon add .*)\n# +stops: +(.*)\n# +spares: +(.*)/gm,
  )
) {
  test(`the page on rules: ${command}`, (box) => {
    for (const file of ["packages/api/a.ts", "src/gen/api.ts", "db/migrations/001.sql"]) {
      box.write(file, "");
    }
    box.commit();
    box.sh(command);
    const isStopped = (line) => box.hardwon("rules", "--json", "--try", line) !== "";
    assert.deepEqual({ stopped: isStopped(stopped), spared: isStopped(spared) }, {
      stopped: true,
      spared: false,
    });
  });
}

test("each rule on that page has its two calls, and its other commands run", (box) => {
  const page = read("docs/rules.md");
  assert.equal(page.match(/^hardwon add .* --on-/gm).length, page.match(/^# +spares:/gm).length);
  box.sh(blocks("docs/rules.md", "sh").filter((text) => !text.includes("import")).join("\n"));
});
