import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";

import * as fc from "fast-check";

/** A row is the arguments and then the expected result. A failure lists every row that differs. */
export function table(title, rows, decide) {
  Deno.test(title, () => {
    assert.ok(rows.length > 0);
    const wrong = rows.map((row) => ({
      given: row.slice(0, -1),
      expected: row.at(-1),
      got: decide(...row.slice(0, -1)),
    })).filter(({ expected, got }) => !isDeepStrictEqual(got, expected));
    assert.deepEqual(wrong, []);
  });
}

/** A seeded property: its arbitraries, and then the check. */
export function property(name, ...arbitrariesAndCheck) {
  Deno.test(name, () => fc.assert(fc.property(...arbitrariesAndCheck), { seed: 44, numRuns: 300 }));
}

/** The rows of a JSONL file in `tests/fixtures/`. */
export function fixtureRows(name) {
  const text = Deno.readTextFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  return text.trim().split("\n").map((line) => JSON.parse(line));
}
