import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { HOOK_NAMES } from "../../lib/project/catalogue.ts";
import { NATIVE_SYSTEM } from "../../scripts/binaries.ts";
import { systemPackage } from "../../scripts/npm_packages.ts";
import { comment, prompt } from "../support/events.ts";
import { SHOP } from "../support/lessons.ts";
import { DIST, findTool, REPOSITORY, SILENT, STORE, test } from "../support/sandbox.ts";

const ASKING = "why do Stripe webhooks arrive twice?";

test("hardwon hook joins the replies of the hooks that act on the event", (box) => {
  box.seed(...SHOP);
  assert.deepEqual(box.hook(HOOK_NAMES, prompt("hello")), SILENT);
  assert.match(
    box.hook(HOOK_NAMES, prompt(ASKING)).context,
    /arrive twice[^]*\n\nThe Obsidian vault/,
  );
  assert.deepEqual(box.logged("fault"), []);
});

test("a hook that is disabled, fails or does not exist costs the others nothing", (box) => {
  box.write(`${STORE}/in-the-way`, "");
  const hooks = ["auto-recall", "teleport", "knowledge-capture-nudge"];
  box.hook(hooks, prompt("hello"));
  assert.match(box.hook(hooks, prompt(ASKING)).context, /^The Obsidian vault/);
  assert.match(box.logged("fault").join("\n"), /no hook "teleport"\n.*EISDIR/);
  box.remove(".lavra");
  box.settings({ disabledHooks: ["auto-recall"] });
  box.hook(["auto-recall", "memory-capture"], comment("FACT: Stored all the same"));
  assert.deepEqual(box.contents(), ["Stored all the same"]);
});

test("hardwon hook never exits 2, and has help", (box) => {
  assert.equal(box.hardwon("hook", "--nonsense"), "");
  assert.match(box.hardwon("help", "hook"), /Usage: hardwon hook NAME/);
});

test("a hook under another name says why on standard error, and nothing to the model", (box) => {
  copyFileSync(`${DIST}/auto-recall`, box.path("../recall-hook"));
  const { code, stdout, stderr } = box.run(box.path("../recall-hook"), [], {
    input: box.payload(prompt("a")),
  });
  assert.deepEqual([code, stdout], [0, ""]);
  assert.match(stderr, /known by its file's name/);
});

test("npm's starter names the signal that ended the binary", (box) => {
  const starter = box.write("../npm/hardwon.cjs", box.read(`${REPOSITORY}/launcher/npm.cjs`));
  box.write(
    `../npm/node_modules/hardwon-${NATIVE_SYSTEM}/package.json`,
    systemPackage(NATIVE_SYSTEM),
  );
  box.write(`../npm/node_modules/hardwon-${NATIVE_SYSTEM}/bin/hardwon`, "#!/bin/sh\nkill -ILL $$");
  const { code, stderr } = box.run(findTool("node"), [starter]);
  assert.equal(code, 1);
  assert.match(stderr, /SIGILL: this CPU lacks/);
}, { skip: !findTool("node") });

test("OpenCode's plugin runs under Node, also where there is a notice", (box) => {
  box.seed(...SHOP);
  box.settings({ disabledMoments: ["session"] });
  box.hardwon("install", "--agent", "opencode");
  box.write("../home/.config/opencode/package.json", { type: "module" });
  const script = box.write(
    "../drive.mjs",
    `
    import hardwon from "${box.home}/.config/opencode/plugins/hardwon.js";
    const plugin = await hardwon.server({ client: {}, directory: process.cwd() });
    const parts = [{ type: "text", text: "${ASKING}" }];
    await plugin["chat.message"]({ sessionID: "s" }, { message: { id: "m" }, parts });
    console.log(parts[1].text);`,
  );
  assert.match(box.output(findTool("node"), [script]), /deduplicate/);
}, { skip: !findTool("node") });
