import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { VERSION } from "../lib/support/version.ts";
import { BINARIES } from "./binaries.ts";
import { pluginFiles } from "./plugin.ts";

/** Usage: package.ts [FOLDER]. Writes the archive and its checksum, by default to dist/. */
const [destination = "dist"] = process.argv.slice(2);
const name = `hardwon-${VERSION}-${process.platform}-${process.arch}`;
const archive = `${name}.tar.gz`;
const staging = mkdtempSync(join(tmpdir(), "hardwon-package-"));
const folder = join(staging, name);

try {
  for (const [path, text] of Object.entries(pluginFiles())) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  mkdirSync(join(folder, "bin"));
  for (const { name } of BINARIES) cpSync(join("dist", name), join(folder, "bin", name));
  for (const path of ["README.md", "LICENSE", "docs"]) {
    cpSync(path, join(folder, path), { recursive: true });
  }
  execFileSync("tar", ["-czf", join(destination, archive), "-C", staging, name]);
} finally {
  rmSync(staging, { recursive: true });
}

const digest = createHash("sha256").update(readFileSync(join(destination, archive))).digest("hex");
writeFileSync(join(destination, `${archive}.sha256`), `${digest}  ${archive}\n`);
console.log(join(destination, archive));
