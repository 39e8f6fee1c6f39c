import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import process from "node:process";
import { replaceFile } from "../lib/support/files.ts";
import type { Binary } from "./binaries.ts";
import { nativeProgram } from "./npm_programs.ts";

const BUN_FLAGS = [
  // The smallest and quickest of Bun's modes. See docs/architecture.md.
  "--aot",
  "--trim-locales=en",
  "--minify",
  "--no-compile-function-source",
  "--disallow-code-generation-from-strings=strict",
  // Without these two, a binary runs the preload script of whatever repository it starts in.
  "--no-compile-autoload-bunfig",
  "--no-compile-autoload-dotenv",
];

function commandFor(
  compiler: string,
  { entrypoint, permissions }: Binary,
  output: string,
): string[] {
  if (compiler === "deno") {
    return [process.execPath, "compile", ...permissions, "--output", output, entrypoint];
  }
  if (compiler !== "bun") throw new Error(`COMPILER must be bun or deno, not "${compiler}".`);
  const bun = nativeProgram(".", "@oven+bun-*/node_modules/@oven/bun-*/bin/bun");
  return [bun, "build", "--compile", ...BUN_FLAGS, "--outfile", output, entrypoint];
}

/** Compiles one binary. The compiler's output is shown only if it fails. */
export function compile(compiler: string, binary: Binary, output: string): void {
  const [program = "", ...args] = commandFor(compiler, binary, output);
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  if (status !== 0) {
    throw new Error(`${compiler} could not compile ${binary.name}:\n${stdout}${stderr}`);
  }
  // A file that is written in one piece is cached in large pages, and starts up to 3 ms sooner.
  replaceFile(output, readFileSync(output));
}
