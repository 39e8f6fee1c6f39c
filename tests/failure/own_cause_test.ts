import assert from "node:assert/strict";
import { quotable } from "../../lib/failure/quote.ts";
import { readFailures } from "../../lib/failure/read.ts";
import { signatureOfTest } from "../../lib/failure/signature.ts";
import { lessonsForFailure } from "../../lib/search/rank/by_failure.ts";
import { withLessons } from "../support/index.ts";
import { SHOP } from "../support/lessons.ts";
import { table } from "../support/table.ts";

// A lesson comes for its own cause.

const goTest = (message) =>
  `--- FAIL: TestCheckoutRetries (0.03s)\n    cart_test.go:12: ${message}\nFAIL`;
const FILES = goTest("open /srv/a.db: too many open files");
const ts2307 = (name) =>
  `src/a.ts(1,2): error TS2307: Cannot find module '${name}' or its corresponding type declarations.`;
const failureOf = (output) => readFailures({ command: "make", output, outcome: "failed" })[0];
const OF_RELEASE_3 = { error: { id: signatureOfTest(failureOf(FILES).cause), sessions: 1 } };

const PAIRS = [
  [
    { content: "TestCheckoutRetries: too many open files => raise ulimit -n", ...OF_RELEASE_3 },
    FILES,
    goTest("dial tcp: connection refused"),
  ],
  [
    {
      content: "TestCheckoutRetries fails with too many open files. Raise ulimit -n",
      ...OF_RELEASE_3,
    },
    FILES,
    goTest("got 3, want 4"),
  ],
  [`${ts2307("@shop/core")} => build the packages first`, ts2307("@shop/core"), ts2307("lodash")],
  [
    "TS2307 Cannot find module '@shop/core' means that the packages are not built",
    ts2307("@shop/core"),
    ts2307("./cart"),
  ],
  [
    "ModuleNotFoundError: No module named 'yaml' => activate the venv",
    "ModuleNotFoundError: No module named 'yaml'",
    "ModuleNotFoundError: No module named 'tilekit'",
  ],
  [
    'ERROR: relation "coupons" does not exist => run the migrations',
    'ERROR:  relation "coupons" does not exist',
    'ERROR:  relation "ordrs" does not exist',
  ],
  [
    "Error response from daemon: No such container: web => use the isolated daemon",
    "Error response from daemon: No such container: web",
    "Error response from daemon: container 4f2a9c is not running",
  ],
  [
    "When it says Error response from daemon: No such container: web. Use the isolated daemon",
    "Error response from daemon: No such container: web",
    "Error response from daemon: container 4f2a9c is not running",
  ],
  ["unknown flag: --stat => use --name-only", "unknown flag: --stat", "unknown flag: --porcelain"],
  [
    "Error: connect ECONNREFUSED 127.0.0.1:5432 => start postgres",
    "Error: connect ECONNREFUSED 127.0.0.1:5432",
    "Error: connect ECONNREFUSED 127.0.0.1:6379",
  ],
  [
    "error[E0432]: unresolved import `geokit` => enable the maps feature",
    "error[E0432]: unresolved import `geokit`",
    "error[E0432]: unresolved import `serde_json`",
  ],
  [
    "error: failed to push some refs: protected branch hook declined => open a pull request",
    "error: failed to push some refs: protected branch hook declined",
    "error: failed to push some refs: quota of the repository is exceeded",
  ],
];

for (const [lesson, own, other] of PAIRS) {
  Deno.test(`a lesson comes for its own cause: ${lesson.content ?? lesson}`, () =>
    withLessons([lesson, ...SHOP], (index) => {
      const comes = (output) => (lessonsForFailure(index, failureOf(output))).length > 0;
      assert.deepEqual({ own: comes(own), other: comes(other) }, {
        own: true,
        other: false,
      });
    }));
}

table(
  "a signature keeps the part that tells an error from the next",
  [
    [
      "A.java:1: error: cannot find symbol\nclass A{ Tile t; }\n         ^\n  symbol:   class Tile\n  location: class A\n1 error",
      "cannot find symbol: class Tile",
      true,
    ],
    [
      'CMake Error at CMakeLists.txt:3 (find_package):\n  By not providing "FindGeo.cmake" in CMAKE_MODULE_PATH this project has\n  asked CMake to find a file, but CMake did not find one.\n\n  Could not find a package configuration file provided by "Geo" with any of\n  the following names:\n\n-- Configuring incomplete, errors occurred!',
      'provided by "Geo"',
      true,
    ],
    [
      "npm error code 1\nnpm error path /srv/a/node_modules/sharp\nnpm error command failed\nnpm error command sh -c node install.js\nnpm error libvips is missing on this system",
      "libvips is missing",
      true,
    ],
    ["error: Job queue is at capacity\n  at a.test.ts:1:1\n 1348 pass\n 3 fail", "error ", false],
  ],
  (output, part) =>
    `${failureOf(output).cause.kind} ${quotable(failureOf(output).cause.text, "/srv")}`.includes(
      part,
    ),
);

const SNAPSHOT =
  "/home/ann/.claude/shell-snapshots/snapshot-bash-17732-j18tz9.sh: line 372: alias: --: not found";
const BANNER = `${"!".repeat(20)} stopping after 1 failures ${"!".repeat(20)}`;

table(
  "banners and a client's start-up output are no part of an error",
  [
    [
      "pytest's banner",
      "pytest -x -q | tail -3",
      `FAILED tests/test_a.py::test_n1\n${BANNER}\n1 failed in 0.1s`,
      ["FAILED tests/test_a.py::test_n1"],
    ],
    ["the banner alone", "pytest -x -q | tail -2", `${BANNER}\n1 failed in 0.1s`, []],
    [
      "a client's snapshot of the shell",
      "ruff check | tail",
      `${SNAPSHOT}\na.py:1:8: F401 os imported but unused\nFound 1 error.`,
      ["a.py:1:8: F401 os imported but unused"],
    ],
    ["that snapshot in a good run", "make | tail", `${SNAPSHOT}\ndone`, []],
    [
      "the user's start-up script",
      "make | tail",
      "/Users/ann/.zshenv:.:1: no such file or directory: /opt/env\ndone",
      [],
    ],
  ],
  (_, command, output) =>
    readFailures({ command, output, outcome: "passed" }).map(({ cause }) => cause.text),
);
