import assert from "node:assert/strict";
import * as fc from "fast-check";
import { failed, passed } from "../support/events.ts";
import { bdComment, useBeads } from "../support/fake_bd.ts";
import { IS_THOROUGH, JOURNAL, SILENT, STORE, test } from "../support/sandbox.ts";

const text = fc.string({
  unit: fc.constantFrom(..."ab é中😀'\"\\$`!#&|;<>(){}*~=-\n\t"),
  maxLength: 12,
}).map((middle) => `FACT: a${middle}z`);

const RUNS = IS_THOROUGH ? 150 : 50;

const QUOTINGS = [
  (text) => `'${text.replaceAll("'", `'\\''`)}'`,
  (text) => `"${text.replace(/["\\$`]/g, "\\$&")}"`,
  (text) => `$'${text.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n")}'`,
  (text) => text.replace(/[^\w\n]/gu, "\\$&").replaceAll("\n", "'\n'"),
  (text) => `"$(cat <<'EOF'\n${text}\nEOF\n)"`,
];
const word = fc.tuple(text, fc.constantFrom(...QUOTINGS)).map(([text, quote]) => quote(text));

const ADD = "bd comments add shop-1";
const COMMANDS = [
  (word) => `${ADD} ${word}`,
  (word) => `X=1 bd --actor me comments add shop-1 ${word} >/dev/null`,
  (word) => `note=${word}; ${ADD} "$note"`,
  (word) => `out=$(${ADD} ${word})`,
  (word) => `for id in shop-1; do bd comments add $id ${word}; done`,
  (word) => `bash -c ${QUOTINGS[0](`${ADD} ${word}`)}`,
  (word) => `if false; then ${ADD} ${word}; fi`,
  (word) => `never() { ${ADD} ${word}; }`,
  (word) => `echo ${ADD} ${word}`,
  (word) => `bd comments add shop-missing ${word}`,
  () => "false",
];
const command = fc.tuple(fc.constantFrom(...COMMANDS), word).map(([make, word]) => make(word));
const line = fc.array(fc.tuple(command, fc.constantFrom(";", "\n", "&&", "||")), {
  minLength: 1,
  maxLength: 4,
}).map((parts) => parts.flat().slice(0, -1).join(" "));

const RECORDING_BD = `#!/bin/sh
[ "$1" = --actor ] && shift 2
[ "$3" = shop-1 ] || { echo "Error: no issue found" >&2; exit 1; }
printf '%s\\0' "$4" >> ../taken
echo "Comment added to $3"
`;

test("capture stores what bd got when bash really ran a random line", async (box) => {
  let stored = 0;
  await fc.assert(
    fc.property(line, (line) => {
      for (const file of ["../taken", STORE]) box.write(file, "");
      box.remove(JOURNAL);
      box.write("../bin/bd", RECORDING_BD);
      const { code, stdout, stderr } = box.run("bash", ["-c", line]);
      const taken = box.read("../taken").split("\0").filter(Boolean);
      useBeads(box, { "comments-shop-1": taken.map((text) => bdComment(text)) });
      box.hook("memory-capture", (code ? failed : passed)(line, stdout + stderr));
      const wanted = new Set(taken.map((text) => text.slice("FACT: ".length)));
      assert.deepEqual(box.contents().sort(), [...wanted].sort());
      stored += wanted.size;
    }),
    { seed: 42, numRuns: RUNS },
  );
  assert.ok(stored > RUNS / 3);
});

test("shell fragments in any order cause no fault, and store nothing that bd lacks", async (box) => {
  const fragments =
    `bd comments add shop-1 "FACT:_x" ' " $( ) \` \${ } (( [[ <<E \\ ; & | case in do`
      .split(" ").concat("\n", ADD, `${ADD} 'FACT: x'`);
  useBeads(box, { "comments-shop-1": [] });
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...fragments), { minLength: 3 }), (words) => {
      assert.deepEqual(box.hook("memory-capture", failed(words.join(" "))), SILENT);
    }),
    { seed: 43, numRuns: RUNS },
  );
  assert.deepEqual([box.contents(), box.logged("fault")], [[], []]);
});
