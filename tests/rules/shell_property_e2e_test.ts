import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readCommands } from "../../lib/command/read.ts";
import { matchesAny } from "../../lib/rules/exceptions.ts";
import { IS_THOROUGH, test } from "../support/sandbox.ts";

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
  const numRuns = IS_THOROUGH ? 600 : 200;
  let matches = 0;
  await fc.assert(
    fc.property(line, (line) => {
      box.write("../ran", "");
      box.output("bash", ["-c", line]);
      const hasRun = [/ down /, / -f?vf? /].every((form) => form.test(box.read("../ran")));
      assert.equal(matchesAny(readCommands(line) ?? [], "wipe down -v"), hasRun);
      matches += hasRun;
    }),
    { seed: 46, numRuns },
  );
  assert.ok(matches > numRuns / 15, `${matches}`);
});
