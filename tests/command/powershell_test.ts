import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "unbash";
import { powerShellAsSh } from "../../lib/command/powershell/as_sh.ts";
import { readCommands } from "../../lib/command/read.ts";
import { inSh } from "../../lib/command/shell_run.ts";
import { writesOf } from "../../lib/command/writes.ts";
import { readFailures } from "../../lib/failure/read.ts";
import { signatureOf } from "../../lib/failure/signature.ts";
import { matchesAny } from "../../lib/rules/exceptions.ts";
import { powerShellWord } from "../../lib/support/text.ts";
import { table } from "../support/table.ts";

const stops = (line, pattern) => matchesAny(readCommands(powerShellAsSh(line)), pattern);

table("git reset --hard is seen wherever PowerShell would run it", [
  ["git.exe reset --hard", true],
  ["& git reset --hard", true],
  ["& 'C:\\Program Files\\Git\\cmd\\Git.EXE' reset --hard", true],
  ["git reset `\r\n  --hard", true],
  ['cd "C:\\work\\"; git reset --hard', true],
  ["Get-ChildItem | ForEach-Object { git -C $_ reset --hard }", true],
  ["if ($LASTEXITCODE -ne 0) { git reset --hard } else { 'fine' }", true],
  ["$out = git reset --hard 2>&1", true],
  ["$out=git reset --hard", true],
  ["$env:A = 'b'; try { git reset --hard } catch {}", true],
  ["Invoke-Expression 'git reset --hard'", true],
  ["cmd /c git reset --hard", true],
  ['pwsh -NoProfile -Command "git reset --hard"', true],
  ["Write-Host 'it''s git reset --hard'", false],
  ["git commit -m @'\ndon't\ngit reset --hard\n'@", false],
  ['git commit -m "say `"; git reset --hard`""', false],
  ["# git reset --hard\n<# git reset --hard #> git status", false],
  ["'git reset --hard' | Set-Content notes.txt", false],
], (line) => stops(line, "git reset --hard"));

table("a cmdlet matches by alias, in any case and with shortened parameters", [
  ["remove-item -recurse out", "Remove-Item -Recurse", true],
  ["ls | % { RI $_ -Rec -Force }", "Remove-Item -Recurse", true],
  ["Remove-Item out -Force -Recurse", "rm -rf", true],
  ["Remove-Item out", "Remove-Item -Recurse", false],
  ["Remove-Item -Recurse out -WhatIf", "Remove-Item -Recurse", false],
  ["stop-process -name node -FORCE", "Stop-Process -Force", true],
  ["Stop-Process -Name node", "Stop-Process -Force", false],
], stops);

table(
  "a PowerShell line gives the files that it writes",
  [
    ["Set-Content -Path src\\gen\\a.ts -Value 'x'", [["/shop/src/gen/a.ts", "x"]]],
    ["Add-Content .\\a.ts x -Encoding utf8", [["/shop/a.ts", "x"]]],
    ["@'\nx\n'@ | Out-File a.ts", [["/shop/a.ts", "x"]]],
    ['cd src; "x" >> a.ts', [["/shop/src/a.ts", "x"]]],
    ["Copy-Item a.ts -Destination b.ts", [["/shop/b.ts", undefined]]],
    ["make > $null; Get-Content a.ts", []],
  ],
  (line) =>
    readCommands(powerShellAsSh(line)).flatMap((command) => writesOf(command, "/shop", () => false))
      .map(({ path, text }) => [path, text]),
);

const NOT_FOUND =
  "pnpm : The term 'pnpm' is not recognized as the name of a cmdlet, function, script file, or operable program.\nAt line:1 char:1\n+ pnpm test\n+ ~~~~\n    + CategoryInfo          : ObjectNotFound: (pnpm:String) [], CommandNotFoundException";
const failuresIn = (command, output, outcome = "failed") =>
  readFailures(inSh({ command, output, outcome, shell: "powershell" }));
table(
  "a failure in PowerShell gives its cause",
  [
    ["pnpm test", NOT_FOUND, "failed", ["error"]],
    ["pnpm test 2>&1 | Select-Object -Last 9", NOT_FOUND, "passed", ["error"]],
    [
      "Get-Content a.ts",
      "Get-Content: Cannot find path 'C:\\a.ts' because it does not exist.",
      "failed",
      ["look"],
    ],
    ["Get-Content ci.log; Get-ChildItem", "error: no sheet", "passed", []],
  ],
  (command, output, outcome) => failuresIn(command, output, outcome).map(({ cause }) => cause.kind),
);

Deno.test("a missing program is one error in both shells", () => {
  assert.equal(
    failuresIn("pnpm test", NOT_FOUND)[0].signature,
    signatureOf({ text: "bash: pnpm: command not found" }),
  );
});

Deno.test("any line becomes sh that parses, and a quoted word keeps its text", async () => {
  const text = fc.array(fc.constantFrom(..."a ;|&$`\"'(){}#@>,\n")).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(text, text, (noise, word) => {
      assert.deepEqual(parse(powerShellAsSh(noise)).errors ?? [], []);
      const [command, ...others] = readCommands(powerShellAsSh(`tool ${powerShellWord(word)}`));
      assert.deepEqual({ word: command.words[1].value, others }, { word, others: [] });
    }),
    { seed: 35, numRuns: 500 },
  );
});

table(
  "a command is seen below any depth of brackets",
  ["(", "$(", "& {"].map((opener) => [opener, true]),
  (opener) => stops(`${opener.repeat(5000)}; git reset --hard`, "git reset --hard"),
);
