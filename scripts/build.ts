/** Usage: build.ts COMPILER [NAME…]. Writes the binaries, by default all six, to dist/. */

import { mkdirSync, statSync } from "node:fs";
import process from "node:process";
import { BINARIES } from "./binaries.ts";
import { compile } from "./compile.ts";

const [compiler = "bun", ...names] = process.argv.slice(2);
mkdirSync("dist", { recursive: true });
for (const binary of BINARIES.filter(({ name }) => names.length === 0 || names.includes(name))) {
  const output = `dist/${binary.name}`;
  compile(compiler, binary, output);
  console.log(`${output}  ${Math.round(statSync(output).size / 1e6)} MB`);
}
