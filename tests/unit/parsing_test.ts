import assert from "node:assert/strict";
import * as fc from "fast-check";
import { LESSON_TYPES, parseEntries } from "../../lib/lesson/prefixes.ts";
import { untrusted } from "../../lib/session/untrusted.ts";
import { pushItem, removeValue } from "../../lib/setup/install/json_edit.ts";
import { toSeconds } from "../../lib/support/time.ts";
import { fitsPattern } from "../../lib/support/wildcard.ts";

function property(name, ...arbitrariesAndCheck) {
  Deno.test(name, () => fc.assert(fc.property(...arbitrariesAndCheck), { seed: 44, numRuns: 300 }));
}

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units) });

property(
  "a comment splits into the entries that it was written from",
  fc.array(
    fc.record({
      type: fc.constantFrom(...LESSON_TYPES),
      content: textOf("a", " ", ":", "\n", "中", "x FACT: ", "fact: ").map((text) => `a${text}z`),
    }, { noNullPrototype: true }),
  ),
  fc.constantFrom("%:", "**%:**", "- %:"),
  (entries, form) => {
    const lines = entries.map(({ type, content }) =>
      `${form.replace("%", type.toUpperCase())} ${content}`
    );
    assert.deepEqual(parseEntries(lines.join("\n")), entries);
  },
);

property(
  "an item that is pushed into JSON is there, and removing it gives the same bytes",
  fc.array(fc.jsonValue({ maxDepth: 2 })),
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom("", "  ", "\t"),
  fc.constantFrom("\n", "\r\n"),
  (list, item, indent, lineEnd) => {
    const text = JSON.stringify({ a: 1, list, z: [] }, null, indent).replaceAll("\n", lineEnd);
    const edited = pushItem(text, ["list"], item);
    assert.equal(
      JSON.stringify(JSON.parse(edited)),
      JSON.stringify({ a: 1, list: [...list, item], z: [] }),
    );
    assert.equal(removeValue(edited, ["list", list.length]), text);
  },
);

property(
  "every spelling of a time gives the same seconds",
  fc.integer({ min: 1e9, max: 4e9 }),
  (seconds) => {
    const date = new Date(seconds * 1000);
    const iso = date.toISOString();
    const spellings = [date.getTime(), `${seconds}`, iso, iso.slice(0, 19), date.toUTCString()];
    assert.deepEqual(spellings.map(toSeconds), spellings.map(() => seconds));
  },
);

property(
  "a wildcard pattern fits what the same regular expression matches",
  textOf("a", "B", "_"),
  textOf("A", "b", "_", "*", "*"),
  (name, pattern) => {
    const expression = new RegExp(`^${pattern.replaceAll("*", ".*")}$`, "i");
    assert.equal(fitsPattern(name.toLowerCase(), pattern.toLowerCase()), expression.test(name));
  },
);

property(
  "no text closes the wrapper",
  textOf("<", "</", ">", "untrusted-knowledge", "</untrusted", "-knowledge>", "\0", "\u202e", " "),
  (text) => assert.equal(untrusted(text).match(/<\s*\/\s*untrusted-knowledge/gi).length, 1),
);
