import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { replaceFile } from "../lib/support/files.ts";
import { type Binary, NATIVE_SYSTEM, platformOf, suffixOn } from "./binaries.ts";
import { sourceWithLazyRequires } from "./lazy_requires.ts";
import { nativeProgram } from "./npm_programs.ts";

const BUN_FLAGS = [
  "--trim-locales=en",
  "--minify",
  "--disallow-code-generation-from-strings=strict",
  // Without these two, a binary runs the preload script of whatever repository it starts in.
  "--no-compile-autoload-bunfig",
  "--no-compile-autoload-dotenv",
];

/** Bun's runtime for another system, which Deno installs from the lock file. */
function runtimeFor(system: string): string {
  const [os = "", arch = ""] = platformOf(system);
  const folder = join(".tools", "runtimes", system);
  mkdirSync(folder, { recursive: true });
  for (const file of ["deno.json", "deno.lock"]) copyFileSync(file, join(folder, file));
  execFileSync(process.execPath, ["install", "--quiet", "--frozen", "--os", os, "--arch", arch], {
    cwd: folder,
  });
  return nativeProgram(
    folder,
    `@oven+bun-${system.replace("arm64", "aarch64")}@*/node_modules/@oven/*/bin/bun${
      suffixOn(system)
    }`,
  );
}

/** Ahead of time is the smallest and quickest of Bun's modes, but it cannot build for another system. */
function modeFor(system: string, isBytecode: boolean): string[] {
  if (!isBytecode) return ["--aot", "--no-compile-function-source"];
  const target = system === NATIVE_SYSTEM
    ? []
    : [`--target=bun-${system}`, `--compile-executable-path=${runtimeFor(system)}`];
  return ["--bytecode", "--splitting", "--format=esm", ...target];
}

function commandFor(
  compiler: string,
  { entrypoint, permissions }: Binary,
  output: string,
  system: string,
): string[] {
  if (compiler === "deno") {
    return [process.execPath, "compile", ...permissions, "--output", output, entrypoint];
  }
  if (compiler !== "bun" && compiler !== "bytecode") {
    throw new Error(`COMPILER must be bun, bytecode or deno, not "${compiler}".`);
  }
  const isBytecode = compiler === "bytecode" || system !== NATIVE_SYSTEM;
  const bun = nativeProgram(
    ".",
    `@oven+bun-*/node_modules/@oven/bun-*/bin/bun${suffixOn(NATIVE_SYSTEM)}`,
  );
  return [
    bun,
    "build",
    "--compile",
    ...modeFor(system, isBytecode),
    ...BUN_FLAGS,
    "--outfile",
    output,
    join(sourceWithLazyRequires(), entrypoint),
  ];
}

/** Compiles one binary. The compiler's output is shown only if it fails. */
export function compile(
  compiler: string,
  binary: Binary,
  output: string,
  system = NATIVE_SYSTEM,
): void {
  const [program = "", ...args] = commandFor(compiler, binary, output, system);
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  if (status !== 0) {
    throw new Error(`${compiler} could not compile ${binary.name}:\n${stdout}${stderr}`);
  }
  // A file that is written in one piece is cached in large pages, and starts up to 3 ms sooner.
  replaceFile(output, readFileSync(output));
}
