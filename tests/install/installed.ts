/** What holds however hardwon was installed. */
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import process from "node:process";
import { NATIVE_SYSTEM } from "../../scripts/binaries.ts";
import { bash, claude } from "../clients/claude.ts";
import { useBeads } from "../support/fake_bd.ts";
import { STRIPE } from "../support/lessons.ts";
import { REPOSITORY } from "../support/sandbox.ts";

export const IN_REPOSITORY = { cwd: REPOSITORY, env: { PATH: process.env.PATH } };

export async function assertRemembers(box, args = []) {
  useBeads(box);
  await claude(box, { FIRST: [bash(`bd comments add shop-1 "FACT: ${STRIPE}"`)] }, { args });
  const model = await claude(box, { SECOND: [] }, { args, prompts: ["SECOND", "go on"] });
  assert.deepEqual(model.counts("SECOND", STRIPE), [1, 1]);
  assert.deepEqual(model.counts("SECOND", "Obsidian vault"), [0, 0]);
}

export function assertOneBinary(folder) {
  const files = readdirSync(folder).map((name) => statSync(`${folder}/${name}`));
  assert.deepEqual([files.length, new Set(files.map(({ ino }) => ino)).size], [6, 1]);
  assert.ok(files[0].size <= (NATIVE_SYSTEM === "linux-x64" ? 80e6 : 90e6));
}
