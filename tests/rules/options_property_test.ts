import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readCommands } from "../../lib/command/read.ts";
import { matchesAny } from "../../lib/rules/exceptions.ts";
import { hitsOf } from "../../lib/rules/match.ts";
import { rulesWithOptions } from "../../lib/rules/options.ts";

const PROJECT = { root: "/shop", checkout: "/shop" };

const combined = (...lists) =>
  lists.reduce((all, list) => all.flatMap((start) => list.map((part) => start + part)), [""]);

const LINES = combined(
  ["", "uv run ", "sudo "],
  ["pytest", ".venv/bin/pytest", "scripts/a", "scripts/b", "git push", "git pull", "rm -rf", "rm"],
  ["", " -x", " --draft", " origin"],
  ["", " origin", " /tmp/a", " src", " scripts/a", " scripts/b", " .venv/bin/pytest"],
).map((text) => ({ invocation: readCommands(text)[0], folder: "", branches: () => [] }));

const CHANGES = combined([
  "",
  "src/",
  "src/gen/",
  "docs/",
  "docs/gen/",
  "src/docs/",
  "src/gen/deep/",
], [
  "a.ts",
  "a.test.ts",
  "a.md",
  ".env.ts",
  ".env.md",
  ".env.test.ts",
  ".env",
  ".env.example",
])
  .map((path) => ({
    change: { path, texts: () => ({ before: "", after: "TODO" }) },
    branches: () => [],
  }));

const glob = fc.constantFrom(
  "src/**",
  "src/gen",
  "docs/**",
  "*.ts",
  "*.test.ts",
  "*.{ts,md}",
  ".env*",
  ".env.example",
  "src/*/*.ts",
  "**/gen/**",
);

const command = fc.constantFrom(
  "pytest",
  ".venv/bin/pytest",
  "scripts/*",
  "scripts/a",
  "git push",
  "git push origin",
  "git",
  "git pull",
  "rm -rf",
  "rm",
);

const given = fc.oneof(
  fc.record({
    on: fc.constant("command"),
    pattern: command,
    in: fc.constant([]),
    unless: fc.array(fc.oneof(command, fc.constantFrom("--draft", "-x", "uv run", "/tmp/*")), {
      maxLength: 1,
    }),
  }),
  fc.record({
    on: fc.constant("file"),
    pattern: glob,
    in: fc.array(glob, { maxLength: 1 }),
    unless: fc.array(glob, { maxLength: 1 }),
  }),
  fc.record({
    on: fc.constant("content"),
    pattern: fc.constant("TODO"),
    in: fc.array(glob, { maxLength: 1 }),
    unless: fc.array(glob, { maxLength: 1 }),
  }),
);

Deno.test("each rule that add accepts can fire, and each exception can spare", async () => {
  const stopped = (rule) =>
    [...LINES, ...CHANGES].filter((action) =>
      hitsOf([{ lesson: {}, rules: [rule] }], [action], matchesAny).length > 0
    ).length;
  let [accepted, refused] = [0, 0];
  await fc.assert(
    fc.property(given, ({ on, pattern, ...options }) => {
      let rule;
      try {
        [rule] = rulesWithOptions(PROJECT, [{ on, pattern, level: "remind" }], [], {
          ...options,
          branch: [],
        });
      } catch {
        return void refused++;
      }
      accepted++;
      assert.ok(stopped(rule) > 0, "it never fires");
      if (options.unless.length > 0) {
        assert.ok(stopped({ ...rule, unless: undefined }) > stopped(rule), "it spares nothing");
      }
    }),
    { seed: 32, numRuns: 400 },
  );
  assert.ok(accepted > 150 && refused > 30, `${accepted} accepted, ${refused} refused`);
});
