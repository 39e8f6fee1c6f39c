import assert from "node:assert/strict";
import * as fc from "fast-check";
import { toSeconds } from "../../lib/support/time.ts";
import { property } from "../support/table.ts";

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
