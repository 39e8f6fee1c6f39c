import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import process from "node:process";
import { findTool, REPOSITORY, test } from "../support/sandbox.ts";
import { USER_SETTINGS } from "../support/settings.ts";
import { assertOneBinary, assertRemembers, IN_REPOSITORY } from "./installed.ts";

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
