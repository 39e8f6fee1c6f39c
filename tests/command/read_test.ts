import { onlyReads, readCommands } from "../../lib/command/read.ts";
import { RUNNERS } from "../../lib/command/runners.ts";
import { table } from "../support/table.ts";

const wordsIn = (line) =>
  readCommands(line).map(({ words }) => words.map(({ value }) => value ?? "?").join(" "));

table("a line is read as the commands that it runs", [
  ["a 'b c' && d | e", ["a b c", "d", "e"]],
  ["X=1 env Y=2 timeout 5 a b", ["a b"]],
  ["bash -c 'a; b'", ["bash -c a; b", "a", "b"]],
  ['a "$(b)" $C', ["a ? ?", "b"]],
  ["cat <<'E'\nrm x\nE", ["cat"]],
  ["cat <<'E' | sh\nrm x\nE", ["cat", "sh", "rm x"]],
  ["find . -exec a {} \\; -execdir b {} +", [
    "find . -exec a {} ; -execdir b {} +",
    "a {}",
    "b {}",
  ]],
  ["command -v a", ["command -v a"]],
  ["a # b; c", ["a"]],
], wordsIn);

table(
  "only some commands of a line decide its exit code",
  [
    ["a && b", "a b"],
    ["a; b", "b"],
    ["a || b", ""],
    ["a && b | c", "a"],
  ],
  (line) =>
    readCommands(line).filter(({ decidesExit }) => decidesExit).map(({ program }) => program).join(
      " ",
    ),
);

table(
  "each runner is seen through to the program that it starts",
  RUNNERS.map(({ name, sample }) => [sample, [[name], "cmd", ["x"]]]),
  (line) => {
    const [{ runners, program, operands }] = readCommands(line);
    return [runners.map(({ name }) => name), program, operands.map(({ value }) => value)];
  },
);

table("a call is split into program, subcommand, flags and operands", [
  [
    "git -C api commit -am wip --no-verify",
    "git commit | -C=api --all --message=wip --no-verify |",
  ],
  [
    "docker-compose -f a.yml down -vt5",
    "docker compose down | --file=a.yml --volumes --timeout=5 |",
  ],
  ["pnpm -r build --watch src", "pnpm run build | --recursive --watch | src"],
  ["/opt/bin/pip3.12 install -Ur a.txt", "pip install | --upgrade --requirement=a.txt |"],
  ["tool -xv --depth=2 -- -q", "tool | -x -v --depth=2 -- -q |"],
  ["rm -- -rf", "rm | -- | -rf"],
], (line) => {
  const [{ program, subcommands, flags, operands }] = readCommands(line);
  const named = flags.map(({ name, value }) => value ? `${name}=${value.value}` : name);
  return [program, ...subcommands, "|", ...named, "|", ...operands.map(({ value }) => value)].join(
    " ",
  );
});

table("a command that only reads is told from one that acts", [
  ["git log --oneline", true],
  ["gh pr view 3", true],
  ["docker compose logs api", true],
  ["sed -n 1p a", true],
  ["sed -i s/a/b/ a", false],
  ["git push", false],
  ["bun run test", false],
], (line) => onlyReads(readCommands(line)[0]));
