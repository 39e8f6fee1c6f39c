import process from "node:process";
import { HOOK_NAMES } from "../lib/project/catalogue.ts";

export interface Binary {
  name: string;
  entrypoint: string;
  /** What Deno must allow it. None may use the network. */
  permissions: string[];
}

const FILES = ["--allow-env", "--allow-read", "--allow-write", "--allow-sys=homedir,uid,gid"];
// Ending bd's process group needs an unrestricted --allow-run.
const FILES_AND_PROGRAMS = [...FILES, "--allow-run"];

export const BINARIES: Binary[] = [
  ...HOOK_NAMES.map((name) => ({
    name,
    entrypoint: `hooks/${name}.ts`,
    permissions: name === "knowledge-capture-nudge" ? FILES : FILES_AND_PROGRAMS,
  })),
  { name: "hardwon", entrypoint: "cli/hardwon.ts", permissions: FILES_AND_PROGRAMS },
];

/** One binary that is all six. */
export const COMBINED: Binary = {
  name: "hardwon",
  entrypoint: "launcher/main.ts",
  permissions: FILES_AND_PROGRAMS,
};

export const NATIVE_SYSTEM = `${process.platform.replace("win32", "windows")}-${process.arch}`;

export const SYSTEMS = ["linux-x64", "linux-arm64", "darwin-arm64", "darwin-x64", "windows-x64"];

export function shippedFolder(system = NATIVE_SYSTEM): string {
  return system === NATIVE_SYSTEM ? "dist/bin" : `dist/cross/${system}`;
}

export function suffixOn(system: string): string {
  return system.startsWith("windows") ? ".exe" : "";
}

/** What Node and npm call the system's platform and processor. */
export function platformOf(system: string): string[] {
  return system.replace("windows", "win32").split("-");
}
