import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readCommands } from "../../lib/command/read.ts";
import { matchesAny } from "../../lib/rules/command_pattern.ts";
import { hitsOf } from "../../lib/rules/match.ts";
import { rulesWithOptions } from "../../lib/rules/options.ts";
import { test } from "../support/sandbox.ts";

const quoted = (text) => `'${text.replaceAll("'", `'\\''`)}'`;
const spelled = (word) =>
  fc.constantFrom(word, `'${word}'`, `"${word}"`, `\\${word}`, `${word[0]}""${word.slice(1)}`);
const call = fc.tuple(
  fc.constantFrom("wipe", "wipe", "../bin/wipe", "'wipe'", "wiper"),
  fc.array(
    fc.constantFrom("down", "down", "-vf", "-fv", "-v", "-f", "--all=-v", "up", "downs").chain(
      spelled,
    ),
    {
      minLength: 1,
      maxLength: 5,
    },
  ),
).map((words) => words.flat().join(" "));

// Each of these either runs the command for certain, or only mentions it.
const FRAMES = [
  (line) => `true && ${line}`,
  (line) => `false || ${line}`,
  (line) => `( ${line}\n)`,
  (line) => `{ ${line}\n} | cat`,
  (line) => `bash -c ${quoted(line)}`,
  (line) => `eval ${quoted(line)}`,
  (line) => `out=$( ${line}\n)`,
  (line) => `if true; then ${line}\nfi`,
  (line) => `for x in 1; do ${line}\ndone`,
  (line) => `bash <<'S${line.length}'\n${line}\nS${line.length}`,
  (line) => `bash <<< ${quoted(line)}`,
  (line) => `cat <<'P${line.length}' | bash\n${line}\nP${line.length}`,
  (line) => `find . -maxdepth 0 -exec bash -c ${quoted(line)} \\;`,
  (line) => `echo ${quoted(line)}`,
  (line) => `true -m ${quoted(line)}`,
  (line) => `cat <<'E${line.length}'\n${line}\nE${line.length}`,
];
const PREFIXES = [
  "",
  "",
  "X=1 ",
  "env Y=2 ",
  "command ",
  "nice -n 5 ",
  "timeout -s KILL 9 ",
  "echo a | xargs -n 1 ",
  "echo ",
  "true # ",
];
const line = fc.tuple(
  fc.constantFrom(...PREFIXES),
  call,
  fc.array(fc.constantFrom(...FRAMES), { maxLength: 3 }),
)
  .map(([prefix, call, frames]) => frames.reduce((inner, frame) => frame(inner), prefix + call));

test("a rule matches a random line exactly when bash runs its command", async (box) => {
  for (const program of ["nice", "find", "xargs", "timeout"]) box.allow(program);
  box.write("../bin/wipe", '#!/bin/sh\necho " $* " >> ../ran');
  box.write("../bin/wiper", "#!/bin/sh");
  let matches = 0;
  await fc.assert(
    fc.property(line, (line) => {
      box.write("../ran", "");
      box.output("bash", ["-c", line]);
      const hasRun = [/ down /, / -f?vf? /].every((form) => form.test(box.read("../ran")));
      assert.equal(matchesAny(readCommands(line) ?? [], "wipe down -v"), hasRun);
      matches += hasRun;
    }),
    { seed: 46, numRuns: 600 },
  );
  assert.ok(matches > 40, `${matches}`);
});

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

Deno.test("each rule that add accepts can fire, and each exception can spare", () => {
  const stopped = (rule) =>
    [...LINES, ...CHANGES].filter((action) =>
      hitsOf([{ lesson: {}, rules: [rule] }], [action], matchesAny).length > 0
    ).length;
  let [accepted, refused] = [0, 0];
  fc.assert(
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
