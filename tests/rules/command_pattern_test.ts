import assert from "node:assert/strict";
import { readCommands } from "../../lib/command/read.ts";
import { commandPatternProblem, needlesOf } from "../../lib/rules/command_pattern.ts";
import { matchesAny } from "../../lib/rules/exceptions.ts";
import { mayMeetCommand, mayWrite, unquoted } from "../../lib/rules/quick.ts";
import { fixtureRows, table } from "../support/table.ts";

const CODE = "const total = items.map((item) => `${item.price}`).join((a) => (b));\n".repeat(260);

const PATTERNS = [
  ...fixtureRows("commands.jsonl").map(({ command, pattern, stops }) => [command, pattern, stops]),
  [
    "cd app && (X=1 timeout 5 /usr/bin/docker compose down -v | tail)",
    "docker compose down -v",
    true,
  ],
  ["sudo -u app env A=b bash -lc 'docker compose down --volumes'", "docker compose down -v", true],
  ['echo "$(git push)"', "git push", true],
  ["echo git push # ; git push", "git push", false],
  ["git clean -f --dry-run", "git clean -f", false],
  ["git clean -fn", "git clean -f", false],
  ["git clean -f --help", "git clean -f", false],
  ["kubectl delete pod a --dry-run=none", "kubectl delete", true],
  ["helm upgrade a --dry-run", "helm upgrade --dry-run", true],
  ["git push -f", "git push --force", true],
  ["git commit -nm wip", "git commit --no-verify", true],
  ["git commit -m -n", "git commit --no-verify", false],
  ["git -C api branch", "git branch -C", false],
  ["rtk git push", "git push", true],
  ["rtk proxy git push", "git push", true],
  ["doppler run --config ci -- git push", "git push", true],
  ["cargo run -- git push", "git push", false],
  ["ssh deploy@host 'rm -rf /srv'", "rm -rf", true],
  [`cat > a.ts <<'E'\n${CODE}E\ngit push`, "git push", true],
  // A pattern that names a runner needs it.
  ["rtk bun test", "rtk bun", true],
  ["bun test", "rtk bun", false],
  ["rm -rf a", "sudo rm", false],
  ["sudo -E env A=1 rm a", "sudo rm", true],
  ["sudo ls", "sudo", true],
  ["uv run --frozen pytest -q", "uv run pytest", true],
  ["python3 -m pip install a", "pip install", true],
  ["docker run -it --privileged ubuntu bash", "docker run --privileged", true],
  ["bash scripts/deploy.sh prod", "./deploy.sh prod", true],
  ['ssh prod "docker ps"', "ssh prod docker", true],
  ["ssh -p 22 prod 'cd /srv && sudo docker ps'", "ssh prod docker", true],
  ['ssh staging "docker ps"', "ssh prod docker", false],
  ["git restore -W a.ts", "git restore --worktree", true],
  ["git restore -SW a.ts", "git restore --worktree", true],
  // Claude Code's spelling.
  ["git push", "git push:*", true],
  ["git push origin", "Bash(git push *)", true],
  ["git stash push", "Bash(git push:*)", false],
  ["rails db:drop", "rails db:*", true],
  // Scripts.
  ["npm run test -- -u", "npm test -u", true],
  ["pnpm build", "pnpm run build", true],
  ["npm exec playwright test", "npm test", false],
  ["yarn prisma migrate reset", "prisma migrate reset", true],
  ["npm i", "npm install", true],
  // A word that is none of the program's subcommands may stand anywhere.
  ["docker compose down", "docker down", true],
  ["kubectl -n prod get pods", "kubectl prod", true],
  ["psql -d production", "psql production", true],
  ["python manage.py migrate", "python migrate", true],
  ["aws --profile a s3 rm s3://b --recursive", "aws s3 rm", true],
  ["git push --force-with-lease", "git push --force*", true],
  ["git push -f", "git --force", true],
  ["rm -rf ./build/", "rm -rf build", true],
  ["rm data/shop.db", "rm *.db", true],
  ["rm axb", "rm a.b", false],
  ["git checkout -- .", "git checkout -- .", true],
  ["git checkout main", "git checkout --", false],
  ["python3 a.py", "python", false],
  ["python a.py", "python", true],
  ["pip3 list", "pip", true],
].map(([line, pattern, stops]) => [`${pattern} ⇐ ${line}`, line, pattern, stops]);

table(
  "a pattern matches a command however its flags and wrappers are spelled",
  PATTERNS,
  (_, line, pattern) => matchesAny(readCommands(line), pattern),
);

Deno.test("a rule's quick test is never narrower than its match", () => {
  const mayRun = (line, pattern) =>
    mayMeetCommand({ on: "command", needles: needlesOf(pattern) }, line, mayWrite(line));
  const missed = PATTERNS.filter(([, line, pattern, stops]) =>
    stops && !mayRun(unquoted(line), pattern)
  );
  assert.deepEqual([missed, mayRun("git status", "git push")], [[], false]);
});

table("a pattern that cannot work is refused with the reason", [
  ["Bash(git push:*)", undefined],
  ["*:*", "would match every command"],
  ["* *", "would match every command"],
], commandPatternProblem);
