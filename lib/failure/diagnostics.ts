import { distinctBy } from "../support/lists.ts";
import { type Diagnostic, readGeneric } from "./generic.ts";
import { fitsAny, type OutputLine } from "./lines.ts";
import { readCausedBy } from "./toolchains/caused_by.ts";
import { readCMake } from "./toolchains/cmake.ts";
import { readPush } from "./toolchains/git.ts";
import { readGradle } from "./toolchains/gradle.ts";
import { readNpm } from "./toolchains/npm.ts";
import { readTraceback } from "./toolchains/python.ts";
import { readRustPanic } from "./toolchains/rust.ts";
import { readTerraform } from "./toolchains/terraform.ts";
import { FAILED_TESTS, readFailedTest } from "./toolchains/test_runners.ts";

/**
 * Each reader recognises its own output, since `make` and `npm run` hide the program. The first to
 * answer wins.
 */
const TOOLCHAINS = [
  readRustPanic,
  readTraceback,
  readCausedBy,
  readGradle,
  readNpm,
  readTerraform,
  readPush,
  readCMake,
];

function byToolchain(lines: OutputLine[]): Diagnostic | undefined {
  return TOOLCHAINS.values().map((read) => read(lines)).find(Boolean);
}

/** The lines that may say what went wrong, the cause first. */
export function readDiagnostics(lines: OutputLine[]): Diagnostic[] {
  const cause = readFailedTest(lines, (block) => byToolchain(block) ?? readGeneric(block)[0]) ??
    byToolchain(lines);
  const all = [...cause ? [cause] : [], ...readGeneric(lines)];
  return distinctBy(all, ({ text }) => text);
}

const REPORT =
  /^(?:Traceback \(most recent|thread .* panicked at|\* What went wrong:|=== RUN |╷$|1\) \S)/;

/** Whether a test runner or a toolchain starts its account of a failure with this line. */
export function opensReport({ text, raw }: OutputLine): boolean {
  return REPORT.test(text) || /^(?:npm (?:error|ERR!)|remote:) /.test(raw) ||
    fitsAny(FAILED_TESTS, text);
}
