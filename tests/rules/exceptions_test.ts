import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readCommands } from "../../lib/command/read.ts";
import { matchesAny } from "../../lib/rules/exceptions.ts";
import { property, table } from "../support/table.ts";

const isStopped = (line, pattern, unless, folder) =>
  matchesAny(readCommands(line), pattern, unless, folder);

table("an exception spares only what it names, and several add up", [
  ["rm -rf node_modules", "rm -rf", ["rm -rf node_modules"], false],
  ["rm -fr ./node_modules/", "rm -rf", ["rm -rf node_modules"], false],
  ["rm -rf ~ node_modules", "rm -rf", ["rm -rf node_modules"], true],
  ["rm -rf node_modules dist", "rm -rf", ["node_modules/", "dist/"], false],
  ["rm -rf node_modules dist", "rm -rf", ["rm -rf node_modules", "dist/"], false],
  ["rm -rf node_modules dist src", "rm -rf", ["node_modules/", "dist/"], true],
  ["rm -rf /tmp/../etc", "rm -rf", ["rm -rf /tmp/*"], true],
  ["rm test.db prod.db", "rm *.db", ["rm test.db"], true],
  ["npx rimraf dist src", "rimraf", ["rimraf dist"], true],
  ["make test deploy", "make", ["make test"], true],
  ["git push -f origin scratch", "git push -f", ["git push -f origin scratch"], false],
  ["git push -f origin scratch main", "git push -f", ["git push -f origin scratch"], true],
  ["git push -f origin", "git push -f", ["git push -f origin scratch"], true],
], isStopped);

table("a runner, a subcommand, a flag or an open end spares a command with any operands", [
  ["uv run pytest tests/a.py", "pytest", ["uv run"], false],
  ["uv run ruff && pytest", "pytest", ["uv run"], true],
  ["docker compose exec web pytest tests", "pytest", ["docker compose exec web"], false],
  ["git stash show stash@{1}", "git stash", ["git stash show"], false],
  ["kubectl delete pod web-1", "kubectl delete", ["kubectl delete pod"], false],
  ["deploy --env staging web", "deploy", ["--env staging"], false],
  ["aws s3 ls s3://a", "aws s3", ["aws s3 ls *"], false],
  ["aws s3 rm ls", "aws s3", ["aws s3 ls *"], true],
], isStopped);

table("a path spares a command that runs there and stays there", [
  ["pnpm install", "pnpm", ["ui/**"], "ui", false],
  ["pnpm add react", "pnpm", ["ui/**"], "ui/src", false],
  ["pnpm install", "pnpm", ["ui/**"], "", true],
  ["rm -rf ../src", "rm -rf", ["tmp/**"], "tmp", true],
  ["rm -rf ~ /", "rm -rf", ["tmp/**"], "tmp", true],
], isStopped);

const NAMED = ["node_modules", "dist", "/tmp/a", "origin"];
const UNNAMED = ["~", "/", "src", "main", "../x", '"$DIR"', "node_modules/..", "/tmp/../etc"];
const EXCEPTIONS = [
  "node_modules/",
  "dist/",
  "/tmp/*",
  "--quiet",
  "sudo",
  "§ node_modules",
  "§ origin dist",
  "§ /tmp/*",
  "§ dist *",
];

property(
  "adding an operand that no exception names never turns a stopped command into a spared one",
  fc.constantFrom("rm -rf", "git push --force", "trash", "make", "npm publish"),
  fc.subarray(EXCEPTIONS, { minLength: 1, maxLength: 3 }),
  fc.array(fc.constantFrom(...NAMED, ...UNNAMED), { maxLength: 3 }),
  fc.constantFrom(...UNNAMED),
  fc.nat(3),
  (pattern, exceptions, operands, added, at) => {
    const unless = exceptions.map((text) => text.replace("§", pattern));
    const stops = (words) => isStopped([pattern, ...words].join(" "), pattern, unless, "");
    const isSparedAfter = !stops(operands.toSpliced(at, 0, added));
    assert.ok(!(stops(operands) && isSparedAfter));
    // Only an open end can name an operand that it does not spell.
    assert.ok(!isSparedAfter || exceptions.includes("§ dist *"));
  },
);
