import { areNearlyTheSame, wordSet } from "../../lib/lesson/likeness.ts";
import { table } from "../support/table.ts";

table("two lessons that differ in a detail are nearly the same", [
  ["uploads stop at 8 MB on the old proxy", "uploads stop at 16 MB on the old proxy", false, true],
  ["uploads stop at 8", "uploads stop at 16", false, false],
  ["uploads stop at 8", "uploads stop at 16", true, true],
  ["use uv", "use pip", true, false],
], (a, b, isEdit) => areNearlyTheSame(wordSet(a), wordSet(b), isEdit));
