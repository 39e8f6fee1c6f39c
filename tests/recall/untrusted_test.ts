import assert from "node:assert/strict";
import * as fc from "fast-check";
import { untrusted } from "../../lib/session/untrusted.ts";
import { property } from "../support/table.ts";

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units) });

property(
  "no text closes the wrapper",
  textOf(
    "<",
    "</",
    ">",
    "untrusted-knowledge",
    "</untrusted",
    "-knowledge>",
    "</UNTRUSTED-KNOWLEDGE>",
    "\0",
    "\u202e",
    " ",
  ),
  (text) => assert.equal(untrusted(text).match(/<\s*\/\s*untrusted-knowledge/gi).length, 1),
);
