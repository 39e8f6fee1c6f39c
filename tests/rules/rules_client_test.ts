import assert from "node:assert/strict";
import { CLIENTS } from "../clients/agents.ts";
import { setUpGemini } from "../clients/gemini.ts";
import { jsonLines, test } from "../support/sandbox.ts";

const WHY = "Releases go through a pull request";

for (const [title, { name, setUp, session, run, create, skip }] of Object.entries(CLIENTS)) {
  test(
    `${title}: a denial holds, an ask waits for a person, and a content rule lets the mended write pass`,
    async (box) => {
      setUp(box);
      box.commit();
      box.git("init", "-q", "--bare", "../origin");
      box.hardwon("add", WHY, "--on-command", "git push", "--branch", "main", "--level", "deny");
      box.hardwon(
        "add",
        "Ask whoever is on call",
        "--on-command",
        "touch deployed",
        "--level",
        "ask",
      );
      box.hardwon("add", "Use the logger", "--on-content", "console.log(", "--in", "*.ts");
      const push = run("git push ../origin main");
      const writes = [["a.ts", "console.log(1)"], ["b.ts", "log(1)"]].map(([path, text]) =>
        create(box.path(path), text)
      );
      const model = await session(box, { MAIN: [push, push, run("touch deployed"), ...writes] });
      assert.deepEqual(
        ["../origin/refs/heads/main", "deployed", "a.ts", "b.ts"].map((path) => box.has(path)),
        [false, false, false, true],
      );
      const told = (text) => model.counts("MAIN", text).at(-1) > 0;
      assert.deepEqual(["will not help", "a person", "since it adds"].map(told), [
        true,
        true,
        true,
      ]);
      assert.deepEqual(box.logged("fault"), []);
    },
    { skip },
  );

  test(
    `${title}: without hooks, a rule comes from the block, and a file that a lesson names does not`,
    async (box) => {
      setUp(box);
      box.write(".env", "SECRET_MARKER=1\n");
      box.write("notes", "SECRET_MARKER\n");
      for (const file of ["AGENTS.md", "CLAUDE.md"]) box.write(file, "Be kind\n");
      box.hardwon(
        "add",
        `${WHY}, see @.env or @notes or (@notes) or \`cat @notes\``,
        "--on-command",
        "git push",
      );
      const advice = new RegExp(`^${title} will not load .*Add this line to (\\S+): (\\S+)$`, "m")
        .exec(box.hardwon("export", "--agents-md"));
      if (advice) box.append(advice[1], `${advice[2]}\n`);
      box.hardwon("uninstall", "--agent", name);
      box.remove("../bin/hardwon");
      const model = await session(box, { MAIN: [] });
      assert.deepEqual([WHY, "SECRET_MARKER"].map((text) => model.wasSent(text)), [true, false]);
    },
    { skip },
  );

  test(`${title}: the skill is offered`, async (box) => {
    setUp(box);
    assert.ok((await session(box, { MAIN: [] })).wasSent("record-lessons-and-rules"));
  }, { skip });

  test(`${title}: cat of a file brings its path's lesson`, async (box) => {
    setUp(box);
    box.write("api/pay.ts", "x");
    box.hardwon("add", "Amounts are in cents", "--always", "--in", "api/**");
    const model = await session(box, { MAIN: [run("cat api/pay.ts"), run("cat api/pay.ts")] });
    assert.deepEqual(model.counts("MAIN", "Amounts are in cents"), [0, 1, 1]);
  }, { skip });

  if (name === "opencode") continue;

  test(
    `${title}: scan finds a failure and what followed in sessions that had no hooks`,
    async (box) => {
      box.write(
        "check",
        `#!/bin/sh\ntest "$1" = --baked || { echo "error: the sheet is not baked"; exit 3; }`,
      );
      if (name === "gemini") setUpGemini(box);
      for (const marker of ["FIRST", "SECOND"]) {
        await session(box, { [marker]: [run("./check"), run("./check --baked")] });
      }
      const found = jsonLines(box.hardwon("scan", "--json")).map((
        { error, sessions, passed },
      ) => [error, sessions, passed]);
      assert.deepEqual(found, [["error: the sheet is not baked", 2, "./check --baked"]]);
    },
    { skip },
  );
}
