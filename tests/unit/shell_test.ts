import { simpleCommands } from "../../lib/command/parse.ts";
import { table } from "../support/table.ts";

const wordsIn = (line) =>
  simpleCommands(line).map(({ words }) => words.map(({ value }) => value ?? "?").join(" "));

table("commands", [
  ["a 'b c' && d | e", ["a b c", "d", "e"]],
  ["X=1 env Y=2 timeout 5 a b", ["a b"]],
  ["bash -c 'a; b'", ["bash -c a; b", "a", "b"]],
  ['a "$(b)" $C', ["a ? ?", "b"]],
  ["cat <<'E'\nrm x\nE", ["cat"]],
  ["a # b; c", ["a"]],
], wordsIn);

table(
  "the commands that decide the exit code",
  [
    ["a && b", "a b"],
    ["a; b", "b"],
    ["a || b", ""],
    ["a && b | c", "a"],
  ],
  (line) => simpleCommands(line).filter(({ decidesExit }) => decidesExit).map(programOf).join(" "),
);
