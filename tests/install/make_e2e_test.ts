import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import process from "node:process";
import { NATIVE_SYSTEM } from "../../scripts/binaries.ts";
import { bash, claude } from "../clients/claude.ts";
import { useBeads } from "../support/fake_bd.ts";
import { STRIPE } from "../support/lessons.ts";
import { findTool, REPOSITORY, test } from "../support/sandbox.ts";
import { USER_SETTINGS } from "../support/settings.ts";

const IN_REPOSITORY = { cwd: REPOSITORY, env: { PATH: process.env.PATH } };

async function assertRemembers(box, args = []) {
  useBeads(box);
  await claude(box, { FIRST: [bash(`bd comments add shop-1 "FACT: ${STRIPE}"`)] }, { args });
  const model = await claude(box, { SECOND: [] }, { args, prompts: ["SECOND", "go on"] });
  assert.deepEqual(model.counts("SECOND", STRIPE), [1, 1]);
  assert.deepEqual(model.counts("SECOND", "Obsidian vault"), [0, 0]);
}

function assertOneBinary(folder) {
  const files = readdirSync(folder).map((name) => statSync(`${folder}/${name}`));
  assert.deepEqual([files.length, new Set(files.map(({ ino }) => ino)).size], [6, 1]);
  assert.ok(files[0].size <= (NATIVE_SYSTEM === "linux-x64" ? 80e6 : 90e6));
}

test("make install works in a path with spaces, and make uninstall undoes it", async (box) => {
  const prefix = `${box.home}/my tools`;
  // -o takes the build as it is, since other tests are running it.
  const make = (...args) => box.output(findTool("make"), ["-o", "shipped", ...args], IN_REPOSITORY);
  make("install", `DESTDIR=${box.root}/stage`, "PREFIX=/usr");
  assertOneBinary(box.path("../stage/usr/bin"));
  assert.equal(box.has(USER_SETTINGS), false);
  make("install", `PREFIX=${prefix}`);
  await assertRemembers(box);
  make("uninstall", `PREFIX=${prefix}`);
  assert.deepEqual([readdirSync(`${prefix}/bin`), box.has(USER_SETTINGS)], [[], false]);
});

test("the demo shows each hook at work, and leaves the home alone", (box) => {
  const env = { ...IN_REPOSITORY.env, DENO_DIR: box.path("../deno") };
  const shown = box.output(process.execPath, ["run", "-A", "scripts/demo.ts"], {
    cwd: REPOSITORY,
    env,
  });
  assert.match(
    shown,
    /kept coming back[^]*"key":[^]*bead shop-a1b, just now[^]*stopped this call[^]*SKIP:[^]*ready bead[^]*vault has/,
  );
  assert.deepEqual(readdirSync(box.home), [".gitconfig"]);
});
