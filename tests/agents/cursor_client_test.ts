import assert from "node:assert/strict";
import { CONTEXT, cursor, promptHook, read, shell, write } from "../clients/cursor.ts";
import { test } from "../support/sandbox.ts";

const ERROR = "Error: Cannot find module '@shop/core'";
const times = (text, words) => text.split(words).length - 1;

for (const others of [[], ["user"], ["project"]]) {
  test(`Cursor, with Claude Code's hooks in [${others}]: each thing happens once`, async (box) => {
    box.hardwon("init");
    box.hardwon("install", "--agent", "cursor");
    for (const scope of others) box.hardwon("install", "--scope", scope);
    box.hardwon("add", "We brew with kombucha", "--always");
    box.hardwon("add", "ECONNRESET from the tax service means its sandbox is asleep");
    box.hardwon("add", `${ERROR} => run make bake first`);
    box.hardwon("add", "src/cart.ts rounds in cents");
    box.hardwon("add", "It wipes the fixtures", "--on-command", "touch wiped", "--level", "deny");
    box.hardwon("add", "Edit the schema instead", "--on-file", "gen/**", "--level", "ask");
    box.settings({ disabledMoments: ["session"] });
    box.write("src/cart.ts", "");
    box.write("build", `#!/bin/sh\necho "${ERROR}"; exit 1`);
    box.write(
      "deploy",
      "#!/bin/sh\n[ $1 ] || { echo 'fatal: permission denied in this region'; exit 1; }",
    );

    const [, context, prompted, file, failure, denied, refused, unknown] = await cursor(
      box,
      // The SDK drops the reply to this prompt, so its lesson must still come with the failure.
      `what about ${ERROR}?`,
      [
        CONTEXT,
        promptHook("why ECONNRESET from the tax service?"),
        read(box.path("src/cart.ts")),
        shell("./build"),
        shell("touch wiped"),
        write(box.path("gen/api.ts"), "x"),
        shell("./deploy"),

        shell(`${box.binary} add "Deploys need a region"`),
      ],
    );
    assert.deepEqual({
      opening: times(context, "kombucha"),
      prompt: times(prompted, "sandbox is asleep"),
      file: times(file, "rounds in cents"),
      failure: times(failure, "make bake"),
      request: times(unknown, "no lesson quotes this error"),
    }, { opening: 1, prompt: 1, file: 1, failure: 1, request: 1 });
    assert.match(denied, /wipes the fixtures/);
    assert.match(refused, /Edit the schema/);
    assert.deepEqual([box.has("wiped"), box.has("gen/api.ts"), box.logged("blocked").length], [
      false,
      false,
      2,
    ]);
    assert.equal(box.contents().at(-1), "Deploys need a region");
    assert.deepEqual(box.logged("fault"), []);
  });
}

test("Cursor: doctor checks the install, and uninstall gives the file back", (box) => {
  const own = '{\n  "version": 1,\n  "hooks": { "stop": [{ "command": "./notify" }] }\n}\n';
  box.write("../home/.cursor/hooks.json", own);
  box.hardwon("install", "--agent", "cursor");
  assert.match(box.hardwon("doctor", "--agent", "cursor"), /Cursor/);
  box.hardwon("uninstall", "--agent", "cursor");
  assert.equal(box.read("../home/.cursor/hooks.json"), own);
});
