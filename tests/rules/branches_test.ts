import { readCommands } from "../../lib/command/read.ts";
import { changedBranches, headAfter, headOf } from "../../lib/rules/branches.ts";
import { table } from "../support/table.ts";

/** The branches that the line's last command changes, starting on `main` after `earlier`. */
function branchesOf(line, config = {}) {
  const repository = {
    branch: () => "main",
    previousBranch: () => "earlier",
    config: (key) => [config[key] ?? []].flat(),
    isFile: (name) => name === "Makefile",
  };
  const commands = readCommands(line).filter(({ isCaptured }) => !isCaptured);
  const head = commands.slice(0, -1).reduce(
    (head, each) => headAfter(each, head, repository),
    headOf(repository),
  );
  return changedBranches(commands.at(-1), head, repository);
}

table("a git command names the branches that it changes", [
  ["git push", ["main"]],
  ["git push origin HEAD:next", ["next"]],
  ["git push origin :old feat", ["old", "feat"]],
  ["git push --mirror", ["*"]],
  ["git push --tags", []],
  ['git push -u origin "$(git branch --show-current)"', ["main"]],
  ["git branch -D old", ["old"]],
  ["git commit -m a", ["main"]],
], (line) => branchesOf(line));

table("a switch within the line is followed", [
  ["git checkout feat && git commit", ["feat"]],
  ["git checkout - && git commit", ["earlier"]],
  ["git checkout feat && git checkout - && git push", ["main"]],
  ["git checkout Makefile && git commit", ["main"]],
  ["git switch --detach main && git commit", [""]],
  ["git checkout feat || git checkout -b feat; git commit", ["feat"]],
  ["gh pr checkout 12 && git switch feat && git commit", ["feat"]],
  ["npm test && grep checkout a.ts && git commit", ["main"]],
], (line) => branchesOf(line));

table(
  "a branch that only running the line would tell is unknown",
  [
    'git checkout "$B" && git commit',
    "gh pr checkout 12 && git commit",
    "git checkout feat || git checkout next; git commit",
    "if make; then git switch feat; fi; git commit",
    "git branch -m next && git commit",
    "git rebase main feat && git push",
    'git push origin "v$VERSION"',
  ].map((line) => [line, [undefined]]),
  (line) => branchesOf(line),
);

const TO_UPSTREAM = { "push.default": "upstream", "branch.feat.merge": "refs/heads/main" };

table("git's settings say where a push goes", [
  ["git switch feat && git push", TO_UPSTREAM, ["main"]],
  ["git push origin feat", TO_UPSTREAM, ["main"]],
  ["git push origin feat:feat", TO_UPSTREAM, ["feat"]],
  ["git switch -c new origin/main && git push", TO_UPSTREAM, [undefined]],
  ["git push origin feat", { "branch.feat.merge": "refs/heads/main" }, ["feat"]],
  ["git -c push.default=upstream push origin feat", { "branch.feat.merge": "refs/heads/main" }, [
    "main",
  ]],
  ["git push", { "push.default": "matching" }, ["*"]],
  ["git switch feat && git push", { "remote.origin.push": "HEAD:refs/heads/main" }, ["main"]],
], branchesOf);
