#!/usr/bin/env node
// The `hardwon` of the npm package. It only starts the binary in this system's package.
const { spawnSync } = require("node:child_process");
const process = require("node:process");

const system = `${process.platform}-${process.arch}`;
try {
  const binary = require.resolve(`hardwon-${system}/bin/hardwon`);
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
    `Install the package hardwon-${system} too. There is one for Linux with glibc and for macOS.`,
  );
  process.exit(1);
}
