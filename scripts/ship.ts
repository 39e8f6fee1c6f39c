/** Usage: ship.ts COMPILER [SYSTEM…]. Writes one binary under the six names for each system. */

import { mkdirSync, rmSync, statSync } from "node:fs";
import process from "node:process";
import { placeBinaries } from "../lib/setup/install/binaries.ts";
import { COMBINED, NATIVE_SYSTEM, shippedFolder, suffixOn } from "./binaries.ts";
import { compile } from "./compile.ts";

const [compiler = "bun", ...systems] = process.argv.slice(2);
for (const system of systems.length > 0 ? systems : [NATIVE_SYSTEM]) {
  const folder = shippedFolder(system);
  const output = `${folder}.new${suffixOn(system)}`;
  mkdirSync(folder, { recursive: true });
  compile(system === NATIVE_SYSTEM ? compiler : "bun", COMBINED, output, system);
  placeBinaries(output, folder, suffixOn(system));
  console.log(`${folder}  ${Math.round(statSync(output).size / 1e6)} MB`);
  rmSync(output);
}
