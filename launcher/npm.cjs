#!/usr/bin/env node
// The `hardwon` of the npm package. It only starts the binary in this system's package.
const { spawnSync } = require("node:child_process");
const { join } = require("node:path");
const process = require("node:process");

const system = `${process.platform.replace("win32", "windows")}-${process.arch}`;
try {
  const manifest = require.resolve(`hardwon-${system}/package.json`);
  const binary = join(manifest, "..", require(manifest).binary);
  const { status, signal, error } = spawnSync(binary, process.argv.slice(2), { stdio: "inherit" });
  if (error) throw error;
  if (signal && signal !== "SIGINT" && signal !== "SIGPIPE") {
    const cause = signal === "SIGILL" ? ": this CPU lacks an instruction that it needs" : "";
    console.error(`hardwon: ${binary} was ended by ${signal}${cause}.`);
  }
  process.exit(status ?? 1);
} catch (error) {
  console.error(`hardwon: the binary for ${system} cannot be started (${error.code}).`);
  console.error(
    `Install the package hardwon-${system} too. There is one for Linux with glibc, macOS and Windows.`,
  );
  process.exit(1);
}
