import assert from "node:assert/strict";
import * as fc from "fast-check";
import { pushItem, removeValue } from "../../lib/setup/install/json_edit.ts";
import { property } from "../support/table.ts";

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
