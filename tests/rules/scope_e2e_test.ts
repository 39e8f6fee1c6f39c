import assert from "node:assert/strict";
import {
  beforeCommand,
  beforeEdit,
  beforeWrite,
  fileUse,
  sessionStart,
} from "../support/events.ts";
import { ruled, WIPES } from "../support/lessons.ts";
import { test } from "../support/sandbox.ts";

// A rule does what it reads as.

const deny = (box, ...options) =>
  box.hardwon("add", `Why ${crypto.randomUUID()}`, ...options, "--level", "deny");
const blockOf = (box, call) =>
  box.hook("auto-recall", typeof call === "string" ? beforeCommand(call) : call).block;

function rule(options, { stops = [], spares = [], branch }) {
  test(`${options.join(" ")}${branch ? `, on ${branch}` : ""}`, (box) => {
    for (
      const file of [
        "Makefile",
        ".env",
        "package-lock.json",
        "src/gen/a.ts",
        "src/own/b.ts",
        "packages/api/src/c.ts",
        "db/migrations/1.sql",
      ]
    ) {
      box.write(file, "x\n");
    }
    deny(box, ...options);
    box.commit();
    box.git("init", "-q", "../other-repo");
    if (branch) box.git("switch", "-qc", branch);
    box.write("db/migrations/2.sql", "x\n");
    assert.deepEqual({
      missed: stops.filter((call) => !blockOf(box, call)),
      stoppedWrongly: spares.filter((call) => blockOf(box, call)),
      faults: box.logged("fault"),
    }, { missed: [], stoppedWrongly: [], faults: [] });
  });
}

rule(["--on-command", "pytest", "--unless", ".venv/bin/pytest"], {
  stops: ["pytest -q", "/usr/bin/pytest", "python -m pytest"],
  spares: [".venv/bin/pytest -q", "./.venv/bin/pytest", "cd src && ../.venv/bin/pytest"],
});
rule(["--on-command", "rm -rf", "--unless", "/tmp/*"], {
  stops: ["rm -rf src", "rm -rf /tmp/a src", "rm -rf /tmp/../etc"],
  spares: ["rm -rf /tmp/a /tmp/b"],
});
rule(["--on-command", "scripts/*"], {
  stops: ["scripts/deploy.sh", "./scripts/db/reset x", "bash scripts/deploy.sh"],
  spares: ["ls", "ls scripts/", "./deploy.sh"],
});
rule(["--on-command", "npm run"], { stops: ["npm run build"], spares: ["npm whoami"] });
rule(["--on-command", "scripts/deploy.sh"], {
  stops: ["cd scripts && ./deploy.sh"],
  spares: ["tools/deploy.sh"],
});
rule(["--on-command", "git push", "--branch", "main"], {
  branch: "feat",
  stops: [
    "git push origin main",
    "git push origin HEAD:main",
    "git push origin +feat:refs/heads/main",
    "git push --all",
    "git checkout main && git push",
  ],
  spares: ["git push", "git push -u origin HEAD", "git push origin main:feat"],
});
rule(["--on-command", "git push", "--branch", "main"], {
  stops: [
    "git push",
    "git push origin HEAD",
    "git checkout Makefile && git push",
    'git push origin "$(git branch --show-current)"',
  ],
  spares: [
    "git push origin feat",
    "git push origin --delete feat",
    "git push --tags",
    "git checkout -b fix/next.js && git push -u origin HEAD",
    "git switch -c a && git push",
  ],
});
rule(["--on-file", ".env*", "--unless", ".env.example"], {
  stops: [beforeEdit(".env"), "echo a > .env.local"],
  spares: [beforeEdit(".env.example"), "echo a > api/.env.example", "git rm --cached .env"],
});
rule(["--on-content", "console.log(", "--unless", "*.test.ts"], {
  stops: [
    beforeWrite("a.ts", "console.log(1)"),
    "{ echo a; echo 'console.log(1)'; } >> a.ts",
    "printf '\\nconsole.log(1)' >> a.ts",
    "perl -pi -e 's/x/console.log(1)/' src/own/b.ts",
  ],
  spares: [
    beforeWrite("a.test.ts", "console.log(1)"),
    "sed -i 's/console.log(/log(/' a.ts",
    "sed -i '/console.log(/d' a.ts",
  ],
});
rule(["--on-command", "gh pr create", "--unless=--draft"], {
  stops: ["gh pr create -t a"],
  spares: ["gh pr create --draft", "gh pr create -t a -d"],
});
rule(["--on-command", "pnpm", "--in", "packages/api/**"], {
  stops: ["cd packages/api && pnpm i", "cd packages/api/src; pnpm test", "pnpm -C packages/api i"],
  spares: ["pnpm i", "cd src && pnpm i", "(cd packages/api && ls); pnpm i"],
});
rule(["--on-file", "db/migrations/**", "--existing"], {
  branch: "feat",
  stops: [beforeEdit("db/migrations/1.sql"), "rm -r db", "sed -i s/a/b/ db/migrations/*.sql"],
  spares: [
    beforeEdit("db/migrations/2.sql"),
    beforeWrite("db/migrations/3.sql", "x"),
    "rm db/migrations/2.sql",
  ],
});
rule(
  ["git switch -f", "git branch -D", "git push --force", "kubectl delete namespace"].flatMap((
    pattern,
  ) => ["--on-command", pattern]),
  {
    stops: [
      "git switch --force a",
      "git branch --delete --force a",
      "git branch -df a",
      "git push origin +main",
      "kubectl delete ns a",
      "kubectl delete ns/a",
      "noglob git push --force",
    ],
    spares: [
      "git switch a",
      "git branch -d a",
      "git push --force-with-lease",
      "kubectl delete pod a",
    ],
  },
);
rule(["--on-file", "src/gen/**"], {
  stops: [
    "{ echo a; } >> src/gen/a.ts",
    "perl -pi -e 's/a/b/' src/gen/a.ts",
    "find src/gen -delete",
    "find src/gen -name '*.ts' -exec rm {} +",
    "sed -i s/a/b/ src/*/*.ts",
    `rm ${"a ".repeat(300)}src/gen/a.ts`,
  ],
  spares: ["find . -name '*.pyc' -delete", "sed -i s/a/b/ src/*/b.ts", "find src/gen -name '*.ts'"],
});
rule(["--on-command", "pip install", "--on-file", "package-lock.json"], {
  stops: ["pip install x", "cp a package-lock.json"],
  spares: ["cd ../other-repo && pip install x", 'cp package-lock.json "$TMPDIR/"'],
});

test("a firm rule stops a line that is too large to read and holds its words", (box) => {
  deny(box, "--on-command", "git push --force", "--on-content", "console.log(");
  const heredoc = (text) =>
    `cat > a.ts <<'EOF'\n${"a git line to push\n".repeat(33_000)}${text}\nEOF\n`;
  const isStopped = (line) => /too large to read/.test(blockOf(box, line));
  assert.deepEqual({
    afterHeredoc: isStopped(`${heredoc("")}git push -f`),
    inHeredoc: isStopped(heredoc("console.log(1)")),
    afterManyCommands: isStopped(`${"true; ".repeat(5001)}sudo git push --force`),
    afterManyRunners: isStopped(`${"env ".repeat(9)}git push --force`),
    withoutItsWords: isStopped(`${heredoc("")}git push`),
  }, {
    afterHeredoc: true,
    inHeredoc: true,
    afterManyCommands: true,
    afterManyRunners: true,
    withoutItsWords: false,
  });
});

test("a reminder that cannot be noted is shown, and the call runs", (box) => {
  box.hardwon("add", WIPES, "--on-command", "make wipe");
  const env = { XDG_STATE_HOME: box.write("../closed", "") };
  const { context, block } = box.hook("auto-recall", beforeCommand("make wipe"), { env });
  assert.deepEqual({ isShown: context.includes(WIPES), block }, { isShown: true, block: "" });
});

test("an --always lesson with --in comes in that folder, and with its files", (box) => {
  box.write("api/a.py", "");
  box.hardwon("add", WIPES, "--always", "--in", "api");
  box.settings({ disabledMoments: ["session"] });
  const comes = (event) => box.hook("auto-recall", event).context.includes(WIPES);
  assert.deepEqual({
    atRoot: comes(sessionStart()),
    withFile: comes(fileUse(box.path("api/a.py"))),
    inFolder: comes(sessionStart("startup", { session_id: "s2", cwd: box.path("api") })),
  }, { atRoot: false, withFile: true, inFolder: true });
});

test("a command that 0.3.0 stored as the exception of a file rule is still spared", (box) => {
  box.seed(ruled(WIPES, "file-where", "gen/**", { unless: ["make gen"], level: "deny" }));
  assert.deepEqual({
    other: Boolean(blockOf(box, "echo > gen/a")),
    spared: Boolean(blockOf(box, "make gen > gen/a")),
  }, { other: true, spared: false });
});

rule(["--on-command", "pnpm", "--unless", "packages/api/**"], {
  stops: ["pnpm install"],
  spares: ["cd packages/api && pnpm install"],
});
rule(["--on-content", "    import "], {
  stops: [beforeWrite("a.py", "def f():\n    import os")],
  spares: [beforeWrite("a.py", "import os")],
});

test("a content rule is stored and shown with its spaces", (box) => {
  assert.match(
    box.hardwon("add", "Imports go on top", "--on-content", "    import "),
    /' {4}import '/,
  );
  assert.equal(box.stored()[0].rules[0].pattern, "    import ");
});

test("a branch that no rule could fit is refused with the form that works, and review names a stored one", (box) => {
  const refusals = ["origin/main", "refs/heads/main", "main,master", "{main,master}"].map((
    branch,
  ) =>
    /Write: (.*)\./.exec(
      box.refusal(["add", "Why", "--on-command", "git push", "--branch", branch]),
    )[1]
  );
  assert.deepEqual(refusals, [
    "--branch main",
    "--branch main",
    ...Array(2).fill("--branch main --branch master"),
  ]);
  box.seed(ruled(WIPES, "command", "git push", { level: "deny", branch: ["main", "origin/next"] }));
  assert.match(box.hardwon("review"), /origin\/next" fits no branch/);
  assert.match(blockOf(box, "git push"), /denies it/);
});

test("a firm rule says that it cannot tell the branch, and a reminder is silent", (box) => {
  deny(box, "--on-command", "git commit", "--on-command", "git push", "--branch", "main");
  box.hardwon("add", "Tag it first", "--on-command", "npm publish", "--branch", "main");
  box.commit();
  const unknown = [
    "git worktree add ../wt -b fix && cd ../wt && git commit",
    "gh pr checkout 12 && git commit",
    'cd "$(mktemp -d)" && git init && git commit',
    'git -C "$W" commit',
    'git push origin "v$VERSION"',
  ];
  const reason = /cannot tell the branch.*as a call of its own/;
  assert.deepEqual(unknown.filter((line) => !reason.test(blockOf(box, line))), []);
  assert.match(blockOf(box, "git checkout -b feat && git checkout - && git push"), /denies it/);
  const spared = [
    "gh pr checkout 12 && npm publish",
    'cd "$W" && git push origin HEAD:feat',
    "mkdir ../scratch && cd ../scratch && git init && git commit",
    "git init -b main scratch && cd scratch && git commit",
  ];
  assert.deepEqual(spared.filter((line) => blockOf(box, line)), []);
  assert.match(blockOf(box, "git init && git commit"), /denies it/);
});

test("a push that git's settings send to main is denied", (box) => {
  deny(box, "--on-command", "git push", "--branch", "main");
  box.commit();
  box.sh(
    "git clone -q --bare . ../origin; git remote add origin ../origin; git fetch -q; git switch -qc feat origin/main",
  );
  assert.equal(blockOf(box, "git push"), "");
  box.git("config", "--global", "push.default", "upstream");
  assert.match(blockOf(box, "git push"), /denies it/);
  assert.match(box.git("push", "--dry-run", "--porcelain"), /feat:refs\/heads\/main/);
});

test("--existing says so where the clone lacks the default branch, and its remedy works", (box) => {
  deny(box, "--on-file", "db/**", "--existing");
  box.write("db/1.sql", "");
  box.commit();
  box.sh("git switch -qc feat; touch db/2.sql; git add -A; git commit -qm new; git switch -q main");
  box.git("clone", "-q", "--depth", "1", "-b", "feat", `file://${box.project}`, "../clone");
  box.project = box.path("../clone");
  box.sh(/not in this clone.* as with (.*), and/.exec(blockOf(box, beforeEdit("db/2.sql")))[1]);
  assert.deepEqual(["1", "2"].map((name) => blockOf(box, beforeEdit(`db/${name}.sql`)) !== ""), [
    true,
    false,
  ]);
});

test("a file rule holds in any letter case where the file system ignores that", (box) => {
  deny(box, "--on-file", "gen/**");
  const stopped = () =>
    [beforeEdit("Gen/a.ts"), "rm GEN/a.ts"].map((call) => blockOf(box, call) !== "");
  assert.deepEqual(stopped(), [false, false]);
  box.git("config", "core.ignorecase", "true");
  assert.deepEqual(stopped(), [true, true]);
});

test("PowerShell is read by its grammar", (box) => {
  deny(
    box,
    ...["git reset --hard", "git push --force", "pytest"].flatMap((text) => ["--on-command", text]),
  );
  deny(box, "--on-file", "gen/**", "--on-content", "console.log(");
  for (const file of ["gen/api.ts", "src/a.ts", "tmp/x.txt"]) box.write(file, "old\n");
  const isStopped = (line) => blockOf(box, beforeCommand(line, { tool_name: "PowerShell" })) !== "";
  const WRAPPED = 'pwsh -Command "Remove-Item gen\\api.ts"';
  const stops = String.raw`git push origin $(git branch --show-current) --force
    git -C (Get-Location).Path reset --hard
    Write-Host "result: $(git reset --hard)"
    [string]$out = git reset --hard
    Write-Host "a $(if ($true) { "it's" }) b"; git reset --hard
    ${WRAPPED}
    Copy-Item -Destination gen\api.ts -Path tmp\x.txt
    Remove-Item -Path:gen\api.ts
    Remove-Item @('tmp\x.txt','gen\api.ts')
    Get-ChildItem gen -Recurse | Remove-Item
    (Get-Content src\a.ts) -replace 'old','console.log(1)' | Set-Content src\a.ts
    py -m pytest`.split("\n");
  const runs = String.raw`New-Item -ItemType Directory -Force -Path gen
    Copy-Item -Destination tmp\y.txt -Path gen\api.ts
    Rename-Item -Path tmp\x.txt -NewName gen
    Get-Content gen\api.ts | Tee-Object -Variable gen
    (Get-Content src\a.ts) -replace 'console.log\(','log(' | Set-Content src\a.ts`.split("\n");
  assert.deepEqual(
    {
      missed: stops.filter((line) => !isStopped(line)),
      stoppedWrongly: runs.filter(isStopped),
      faults: box.logged("fault"),
    },
    { missed: [], stoppedWrongly: [], faults: [] },
  );
  assert.notEqual(blockOf(box, WRAPPED), "");
});
