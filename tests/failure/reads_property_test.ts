import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join, relative } from "node:path";
import * as fc from "fast-check";
import { readFailures } from "../../lib/failure/read.ts";
import { filesBelow } from "../../lib/support/files.ts";
import { IS_THOROUGH, REPOSITORY } from "../support/sandbox.ts";
import { fixtureRows } from "../support/table.ts";

// Real reads of this repository's files, around each sample error.

const FILES = ["lib", "cli", "docs", "scripts", "tests/failure", "tests/rules"].flatMap((folder) =>
  filesBelow(join(REPOSITORY, folder))
)
  .map((path) => relative(REPOSITORY, path)).concat("README.md", "Makefile", "deno.json").sort();
const outputs = new Map();

function run(command) {
  if (!outputs.has(command)) {
    outputs.set(
      command,
      spawnSync("sh", ["-c", command], { cwd: REPOSITORY, encoding: "utf8" }).stdout,
    );
  }
  return outputs.get(command);
}

const read = fc.tuple(
  fc.constantFrom(...FILES),
  fc.constantFrom(
    "cat",
    "head -40",
    "tail -30",
    "sed -n 10,60p",
    "cat -n",
    "grep -in error",
    "grep -iH fail",
    "grep -i error",
    "diff -u /dev/null",
  ),
).map(([file, program]) => `${program} ${file}`);
const reads = fc.array(read, { maxLength: 2 });
const causesOf = (command, output, outcome) =>
  readFailures({ command, output, outcome }).map(({ cause }) => cause.text);

Deno.test("reads around an error leave its cause as it is, or give none", async () => {
  let [found, all] = [0, 0];
  for (const [seed, { command, output }] of fixtureRows("errors.jsonl").entries()) {
    const [own] = causesOf(command, output, "failed");
    await fc.assert(
      fc.property(reads, reads, (before, after) => {
        const line = [...before, command, ...after].join("; ");
        const whole = [...before.map(run), output.replace(/\n?$/, "\n"), ...after.map(run)].join(
          "",
        );
        const [cause] = causesOf(line, whole, after.length > 0 ? "passed" : "failed");
        assert.equal(cause ?? own, own, line);
        all++;
        found += Number(cause === own);
      }),
      { seed, numRuns: IS_THOROUGH ? 12 : 4 },
    );
  }
  assert.ok(found > all / 3, `${found} of ${all}`);
});

Deno.test("reads alone give no cause, and nor do they beside a command that passes", async () => {
  await fc.assert(
    fc.property(
      fc.array(read, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("passed", "failed"),
      (commands, outcome) => {
        const output = commands.map(run).join("");
        assert.deepEqual(causesOf(commands.join("; "), output, outcome), []);
        assert.deepEqual(
          causesOf(`${commands.join("; ")}; make | tail`, `${output}cc -o a a.o\n`, "passed"),
          [],
        );
      },
    ),
    { seed: 31, numRuns: 400 },
  );
});
