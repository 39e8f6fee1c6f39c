import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import process from "node:process";
import { useBeads } from "../support/fake_bd.ts";
import { STRIPE } from "../support/lessons.ts";
import { DIST, findTool, REPOSITORY, test } from "../support/sandbox.ts";
import { USER_SETTINGS } from "../support/settings.ts";
import { bash, CLAUDE, claude } from "./claude.ts";

const IN_REPOSITORY = { cwd: REPOSITORY, env: { PATH: process.env.PATH } };

async function assertRemembers(box, args = []) {
  useBeads(box);
  await claude(box, { FIRST: [bash(`bd comments add shop-1 "FACT: ${STRIPE}"`)] }, { args });
  const model = await claude(box, { SECOND: [] }, { args, prompts: ["SECOND", "go on"] });
  assert.deepEqual(model.counts("SECOND", STRIPE), [1, 1]);
  assert.deepEqual(model.counts("SECOND", "Obsidian vault"), [0, 0]);
}

test("the archive is a valid plugin that works with --plugin-dir", async (box) => {
  const script = ["run", "-A", "scripts/package.ts", box.root];
  const archive = box.output(process.execPath, script, IN_REPOSITORY).trim();
  const digest = createHash("sha256").update(readFileSync(archive)).digest("hex");
  assert.equal(box.read(`${archive}.sha256`).split(" ")[0], digest);
  box.output("tar", ["-xzf", archive, "-C", box.home], IN_REPOSITORY);
  const plugin = `${box.home}/${readdirSync(box.home).find((name) => /^hardwon-/.test(name))}`;
  const sizes = readdirSync(`${plugin}/bin`).map((name) => statSync(`${plugin}/bin/${name}`).size);
  assert.equal(sizes.length, 6);
  assert.ok(sizes.reduce((a, b) => a + b) <= 300e6);
  const env = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
  box.output(CLAUDE, ["plugin", "validate", "--strict", plugin], { env });
  await assertRemembers(box, ["--plugin-dir", plugin]);
});

test("make install works in a path with spaces, and make uninstall undoes it", async (box) => {
  const prefix = `${box.home}/my tools`;
  // -o takes the build as it is, since other tests are running it.
  const make = (...args) => box.output(findTool("make"), ["-o", "build", ...args], IN_REPOSITORY);
  make("install", `DESTDIR=${box.root}/stage`, "PREFIX=/usr");
  assert.equal(readdirSync(box.path("../stage/usr/bin")).length, 6);
  assert.equal(box.has(USER_SETTINGS), false);
  make("install", `PREFIX=${prefix}`);
  await assertRemembers(box);
  make("uninstall", `PREFIX=${prefix}`);
  assert.deepEqual([readdirSync(`${prefix}/bin`), box.has(USER_SETTINGS)], [[], false]);
});

test("project scope finds the binaries on PATH", async (box) => {
  box.hardwon("install", "--scope", "project");
  for (const hook of ["auto-recall", "memory-capture"]) {
    box.write(`../bin/${hook}`, `#!/bin/sh\nexec '${DIST}/${hook}'`);
  }
  await assertRemembers(box);
});

test("the demo shows each hook at work, and leaves the home alone", (box) => {
  const env = { ...IN_REPOSITORY.env, DENO_DIR: box.path("../deno") };
  const shown = box.output(process.execPath, ["run", "-A", "scripts/demo.ts"], {
    cwd: REPOSITORY,
    env,
  });
  assert.match(
    shown,
    /"key":[^]*bead shop-a1b, just now[^]*was not run[^]*SKIP:[^]*ready bead[^]*vault has/,
  );
  assert.deepEqual(readdirSync(box.home), [".gitconfig"]);
});
