import assert from "node:assert/strict";
import { trapLines } from "../../lib/recall/traps/lines.ts";
import { rankTraps } from "../../lib/recall/traps/rank.ts";
import { table } from "../support/table.ts";

/** A story is a session a word: the errors that it had, a letter each, or "-". The first trap is listed if asked. */
function likeliest(story, listed = "") {
  const sessions = story.split(" ");
  const names = [...new Set(story.match(/[a-z]/g))];
  const errors = names.map((name) => ({
    signature: name,
    lessons: [name],
    failures: sessions.flatMap((had, at) =>
      had.includes(name) ? [{ conversation: at, time: at + 0.5 }] : []
    ),
  }));
  const starts = sessions.map((_, time) => ({ time, traps: [...listed] }));
  return rankTraps(names.map((id) => ({ id, ts: 0 })), errors, starts).map(({ id }) => id).join("");
}

const QUIET = " -".repeat(45);

table("traps are ranked by how often and how lately they came", [
  ["a ab a", "", "ab"],
  ["a b", "", "ba"],
  [`a a a${QUIET} b`, "", "ba"],
  [`a a a${QUIET} b`, "a", "ab"],
  [`a${QUIET}`, "a", ""],
], likeliest);

const CAUSE =
  "the workspace packages are consumed from their build output, which a fresh checkout does not have until somebody has built it once";

const LONG_ERROR = `error: the sheet is not baked, since ${
  "the fonts have changed and ".repeat(4)
}so on`;
const trap = (remedy) => ({ text: `${LONG_ERROR} => ${remedy}`, note: "(id 1)" });
table("traps are shortened to fit, their errors first", [
  [2000, { count: 2, areErrorsWhole: true, areRemediesWhole: true }],
  [500, { count: 2, areErrorsWhole: false, areRemediesWhole: true }],
  [300, { count: 1, areErrorsWhole: false, areRemediesWhole: true }],
], (room) => {
  const lines = trapLines(
    [trap(CAUSE.padEnd(150, "x")), trap(CAUSE.padEnd(150, "y"))],
    (some) => some.join("\n").length <= room,
  );
  return {
    count: lines.length,
    areErrorsWhole: lines.every((line) => line.includes(LONG_ERROR)),
    areRemediesWhole: lines.every((line) => line.includes(CAUSE) && !line.includes("… (id")),
  };
});

Deno.test("a shortened trap keeps the part that tells its error from another", () => {
  const traps = ["origin/main...HEAD", "release..HEAD"].map((range) => ({
    text:
      `fatal: ambiguous argument '${range}': unknown revision or path not in the working tree. => fetch it`,
    note: "(id 1)",
  }));
  const lines = trapLines(traps, (some) => some.join("\n").length <= 200);
  assert.deepEqual(lines.map((line) => /'(.*)'.*… => fetch it/.exec(line)?.[1]), [
    "origin/main...HEAD",
    "release..HEAD",
  ]);
});
