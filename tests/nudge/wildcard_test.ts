import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fitsPattern } from "../../lib/support/wildcard.ts";
import { property } from "../support/table.ts";

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units) });

property(
  "a wildcard pattern fits what the same regular expression matches",
  textOf("a", "B", "_"),
  textOf("A", "b", "_", "*", "*"),
  (name, pattern) => {
    const expression = new RegExp(`^${pattern.replaceAll("*", ".*")}$`, "i");
    assert.equal(fitsPattern(name.toLowerCase(), pattern.toLowerCase()), expression.test(name));
  },
);
