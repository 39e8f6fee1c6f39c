import { readCommands } from "../../lib/command/read.ts";
import { changedBranches } from "../../lib/rules/branches.ts";
import { table } from "../support/table.ts";

table("a git command names the branches that it changes", [
  ["git push", ["current"]],
  ["git push origin HEAD:main", ["main"]],
  ["git push origin :old feat", ["old", "feat"]],
  ["git push --mirror", ["*"]],
  ["git push --tags", []],
  ["git branch -D main", ["main"]],
  ["git commit -m a", ["current"]],
], (line) => changedBranches(readCommands(line)[0], () => "current"));
