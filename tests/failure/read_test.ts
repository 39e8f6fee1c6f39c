import assert from "node:assert/strict";
import { MARKS, NOISE } from "../../lib/failure/forms.ts";
import { ERROR_LABELS, LABELS, outputLines } from "../../lib/failure/lines.ts";
import { mayHaveFailed } from "../../lib/failure/quick.ts";
import { quotable } from "../../lib/failure/quote.ts";
import { readFailures } from "../../lib/failure/read.ts";
import { FAILED_TESTS } from "../../lib/failure/toolchains/test_runners.ts";
import { fixtureRows, table } from "../support/table.ts";

const failuresIn = (output, command = "make") =>
  readFailures({ command, output, outcome: "failed" });
const quoteOf = (output) => quotable(failuresIn(output)[0].cause.text, "/srv/atlas");

/** A row whose format is "recalled" was written from memory. The others are what the tool printed. */
const OUTPUTS = fixtureRows("errors.jsonl");

for (const { tool, output, cause } of OUTPUTS) {
  Deno.test(`the cause is quoted: ${tool}`, () => {
    const quote = quoteOf(`Exit code 1\n${output}`);
    assert.ok(quote.includes(cause) && quote.length <= 160, quote);
  });
}

Deno.test("each form reads its own sample", () => {
  const misread = [
    ...[...MARKS, ...NOISE].filter(({ form, sample }) => !form.test(sample)),
    ...[...LABELS, ...ERROR_LABELS].filter(({ sample }) => outputLines(sample)[0].text !== "text"),
    ...FAILED_TESTS.filter(({ sample }) => !failuresIn(sample)[0].cause.test?.endsWith("name")),
  ];
  assert.deepEqual(misread.map(({ sample }) => sample), []);
});

table("the cause is the line that says what went wrong", [
  ["Error: debug port 9229 is in use", "Error: debug port 9229 is in use"],
  ["\x9b31mError: no sheet\x9b0m", "Error: no sheet"],
  ["\x1b[?25l\x1b[2K\x1b[1Gbuilding\r\x1b[2K\x1b[1GError: no sheet\x1b[?25h", "Error: no sheet"],
  ["cache not found, building\nerror: out of disk\nBuild failed", "error: out of disk"],
  [
    "✓ rejects an invalid token\nINFO error budget is not set\nthe sheet is missing",
    "the sheet is missing",
  ],
  [
    "ERROR: task failed\nsheet.bin does not exist\nmake: *** [all] Error 1",
    "sheet.bin does not exist",
  ],
  [
    "warning: a is not used\nerror: gpg failed to sign the data",
    "error: gpg failed to sign the data",
  ],
  [
    "CMake Error at CMakeLists.txt:3 (message):\n  Geokit is too old\n",
    "CMake Error at CMakeLists.txt:3 (message): Geokit is too old",
  ],
  [
    "Error: executing a.yaml at <.tag>:\n  nil pointer evaluating tag",
    "Error: executing a.yaml at <.tag>: nil pointer evaluating tag",
  ],
  [
    "× Formatter would have printed this:\n\n  4 4 │ let a = b\nChecked 2 files in 9ms",
    "× Formatter would have printed this:",
  ],
  ["error: failed to bake\n\nCaused by:\n  0: reading the sheet\n  1: disk quota", "disk quota"],
  ["/srv/atlas/src/a.c:1:1: error: no /home/ann/b", "src/a.c:1:1: error: no /home/ann/b"],
], quoteOf);

table("a long error keeps its end", [
  [`Error: ${"while baking the sheet: ".repeat(12)}glyph 7 is not in the font`, true],
  [`Error: ${"while baking the sheet ".repeat(12)}glyph 7 is not in the font`, true],
], (line) => quoteOf(line).endsWith("glyph 7 is not in the font"));

const test = (name, message = "TypeError: a is undefined") => `● ${name}\n\n  ${message}`;

table(
  "two outputs share a signature only if they are one error",
  [
    ["bash: docker: command not found", "bash: line 1: docker: command not found", true],
    ["/bin/sh: 1: docker: not found", "zsh: command not found: docker", true],
    ["docker: command not found", "(eval):1: command not found: docker", true],
    ["bash: docker: command not found", "bash: podman: command not found", false],
    [
      "bash: line 2: cd: api: No such file or directory",
      "(eval):cd:1: no such file or directory: web",
      true,
    ],
    ["a.ts(1,2): error TS2339: No 'x' on 'T'", "a.ts(9,4): error TS2339: No 'x' on 'T'", true],
    ["a.ts(1,2): error TS2339: No 'x' on 'T'", "a.ts(1,2): error TS2551: No 'x' on 'T'", false],
    ["Error: request failed with status 401", "Error: request failed with status 503", false],
    ["error: 401 Unauthorized", "error: 403 Unauthorized", false],
    [
      "Error: connect ECONNREFUSED 127.0.0.1:5432",
      "Error: connect ECONNREFUSED 127.0.0.1:6379",
      false,
    ],
    [
      "Error: no module 'a' from '/home/ann/x.ts'",
      "Error: no module 'a' from '/Users/bo/p/y.ts'",
      true,
    ],
    ["Error: no module '../gen/a'", "Error: no module '../gen/b'", false],
    [
      "2026-03-09T10:14:50Z ERROR job 3fa9c1d7 timed out after 3.2s",
      "2026-04-01T08:00:01Z ERROR job 77b0e2aa timed out after 31s",
      true,
    ],
    [
      "error: /home/ann/shop/db.lock is held by pid 412",
      "error: /Users/bo/shop/db.lock is held by pid 9731",
      true,
    ],
    [test("cart adds", "Expected: 1"), test("cart removes", "Expected: 1"), false],
    [test("cart adds"), test("cart adds", "Error: Too many open files"), false],
    [test("cart adds"), test("cart removes"), true],
    [test("cart adds", "Expected: 1"), test("cart adds", "Expected: 2"), true],
  ].map((row) => [`${row[0]} ~ ${row[1]}`, ...row]),
  (_, a, b) => failuresIn(a)[0].signature === failuresIn(b)[0].signature,
);

const HIDDEN = [
  ["npm test 2>&1 | tail", "Error: connect ECONNREFUSED", true],
  ["astro build || true", "sh: astro: command not found", true],
  ["go vet ./...; echo done", "cart.go:12:3: undefined: total\ndone", true],
  ["gh pr diff 3 --x | tail; make", "unknown flag: --x", false],
  ["tiler --x 2>&1 | tail", "unknown flag: --x", true],
  ["./tiler | tail", "Segmentation fault", true],
  ["pip install .[a] | tail", "zsh: no matches found: .[a]", true],
  ["ls *.md | head", "(eval):1: no matches found: *.md", true],
  ["git add . && git push 2>&1 | tail -3", " ! [rejected]  main -> main (fetch first)", true],
  ["npm run build | tail -4", "  code: 'ERR_OSSL_EVP_UNSUPPORTED'\n}", true],
  ["terraform plan | tail", "│ Error: Invalid provider configuration", true],
  ["bun test | tail -3", " 1606 pass\n 24 fail", true],
  ["npm test | tail", "error: Item 3 failed\n 12 pass\n 0 fail", false],
  ["make | tail", "a.c:1:1: warning: b is not used", false],
  ["cat build.log | tail", "Error: connect ECONNREFUSED", false],
  ["cd app && docker compose logs api | grep -i error", "Error: connect ECONNREFUSED", false],
  ["git show HEAD | python3 filter.py", "error: the old text", false],
  ["npm test && tail old.log | head", "Error: connect ECONNREFUSED", false],
  ["node print.js | head", '  throw new Error("no such user");', false],
];

table(
  "a failure is found although a pipe or a later command hid its exit code",
  HIDDEN,
  (command, output) => readFailures({ command, output, outcome: "passed" }).length > 0,
);

Deno.test("the quick test is never narrower than the reader", () => {
  const outputs = [
    ...OUTPUTS.map(({ output }) => output),
    ...HIDDEN.map(([, output]) => output),
    ...[...MARKS, ...ERROR_LABELS, ...FAILED_TESTS].map(({ sample }) => sample),
  ];
  const runs = outputs.map((output) => ({ command: "make | tail", output, outcome: "passed" }));
  const failed = runs.filter((run) => readFailures(run).length > 0);
  assert.ok(failed.length > 80, `${failed.length}`);
  assert.deepEqual(failed.filter((run) => !mayHaveFailed(run)).map(({ output }) => output), []);
});

const FINDING = "src/a.ts(2,8): error TS2307: Cannot find module 'b'";

table(
  "a failure is blamed on the commands that could have caused it",
  [
    ["sed -i s/a/b/ c && npm test; npm run check", `${test("cart")}\n${FINDING}`, [
      "npm test",
      "npm run check",
    ]],
    [
      "npm run bake; npm run check",
      `> shop@1 bake\nError: no sheet\n> shop@1 check\nError: no types`,
      ["npm run bake", "npm run check"],
    ],
    ["npm run lint && npm test", `> shop@1 lint\n${FINDING}`, ["npm run lint"]],
    ["git add . && git commit -m a", "husky: hook was refused", ["git commit -m a"]],
    ["make && docker build .", "zsh: command not found: docker", ["docker build ."]],
    ["a && b", "Error: no sheet", ["a + b"]],
  ],
  (command, output) =>
    failuresIn(output, command).map(({ commands }) =>
      commands.map(({ words }) => words.map(({ value }) => value).join(" ")).join(" + ")
    ),
);
