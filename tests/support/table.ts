import assert from "node:assert/strict";

/** One test for each row. A row is the arguments and then the expected result, and its first cell names it. */
export function table(title, rows, decide) {
  for (const row of rows) {
    Deno.test(`${title}: ${JSON.stringify(row[0]).slice(0, 90)}`, async () => {
      assert.deepEqual(await decide(...row.slice(0, -1)), row.at(-1));
    });
  }
}

/** The rows of a JSONL file in `tests/fixtures/`. */
export function fixtureRows(name) {
  const text = Deno.readTextFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  return text.trim().split("\n").map((line) => JSON.parse(line));
}
