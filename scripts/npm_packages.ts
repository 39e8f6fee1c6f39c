import type { JsonObject } from "../lib/support/json.ts";
import { VERSION } from "../lib/support/version.ts";
import { platformOf, suffixOn, SYSTEMS } from "./binaries.ts";
import { DESCRIPTION } from "./plugin.ts";

const COMMON = { version: VERSION, license: "MIT" };

/** It has no install script: npm itself picks the system's package. */
export const MAIN_PACKAGE = {
  name: "hardwon",
  ...COMMON,
  description: DESCRIPTION,
  bin: { hardwon: "hardwon.cjs" },
  optionalDependencies: Object.fromEntries(SYSTEMS.map((system) => [`hardwon-${system}`, VERSION])),
};

export function systemPackage(system: string): JsonObject & { name: string } {
  const [os, cpu] = platformOf(system);
  return {
    name: `hardwon-${system}`,
    ...COMMON,
    description: `The hardwon binary for ${system}`,
    binary: `bin/hardwon${suffixOn(system)}`,
    os: [os],
    cpu: [cpu],
    ...os === "linux" ? { libc: ["glibc"] } : {},
    preferUnplugged: true,
  };
}
