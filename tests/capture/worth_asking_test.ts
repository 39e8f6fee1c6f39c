import { isWorthAsking, MACHINE_ERRORS } from "../../lib/capture/worth_asking.ts";
import { readFailures } from "../../lib/failure/read.ts";
import { table } from "../support/table.ts";

const NEW = { isRepeat: false, timesAsked: 0 };
const REPEAT = { isRepeat: true, timesAsked: 1 };
const RED = "FAILED tests/test_cart.py::test_total - assert 3 == 4";
const NO_TYPES =
  "a.ts(5,8): error TS2307: Cannot find module '@shop/core' or its type declarations.";

table(
  "only an error about the machine, or one that came before, is worth a request",
  [
    ...MACHINE_ERRORS.map(({ sample }) => [sample, sample, NEW, true]),
    ["the machine's, asked about before", "unknown flag: --stat", { ...NEW, timesAsked: 1 }, false],
    ["any other, when it is new", "error: the sheet is not baked", NEW, false],
    ["any other, when it comes again", "error: the sheet is not baked", REPEAT, true],
    ["one that was asked about twice", "error: the sheet is not baked", {
      ...REPEAT,
      timesAsked: 2,
    }, false],
    ["a module of the work at hand", "Error: Cannot find module './cart'", NEW, false],
    ["a red test, again", RED, REPEAT, false],
    ["a compiler's finding, again", "api/a.go:3:9: undefined: errors", REPEAT, false],
    ["a compiler's missing package, when it is new", NO_TYPES, NEW, false],
    ["a compiler's missing package, again", NO_TYPES, REPEAT, true],
    ["a merge conflict, again", "CONFLICT (content): Merge conflict in a", REPEAT, false],
  ],
  (_, output, precedent) =>
    isWorthAsking(readFailures({ command: "make", output, outcome: "failed" })[0].cause, precedent),
);
