import { trendOf } from "../../lib/rules/compare.ts";
import { table } from "../support/table.ts";

const DENY = { on: "command", pattern: "make", level: "deny" };

table("a changed rule is told as weaker or stronger", [
  [{ level: "ask" }, {}, "Weaker"],
  [{ unless: ["make test"] }, {}, "Weaker"],
  [{ branch: ["main"] }, {}, "Weaker"],
  [{ existing: true }, {}, "Weaker"],
  [{ in: ["a", "b"] }, { in: ["a"] }, "Firmer"],
  [{}, { level: "remind" }, "Firmer"],
], (after, before) => trendOf({ before: { ...DENY, ...before }, after: { ...DENY, ...after } }));
