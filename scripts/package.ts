/** Usage: package.ts [FOLDER [SYSTEM…]]. Packs what ship.ts has built, by default this system's into dist/. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import process from "node:process";
import { HOOK_NAMES } from "../lib/project/catalogue.ts";
import { VERSION } from "../lib/support/version.ts";
import { NATIVE_SYSTEM, shippedFolder } from "./binaries.ts";
import { MAIN_PACKAGE, systemPackage } from "./npm_packages.ts";
import { pluginFiles } from "./plugin.ts";

/** Writes a tarball with one folder, which `fill` provides, and its checksum beside it. */
function pack(archive: string, top: string, fill: (folder: string) => void): void {
  const staging = mkdtempSync(join(tmpdir(), "hardwon-package-"));
  try {
    mkdirSync(dirname(archive), { recursive: true });
    cpSync("LICENSE", join(staging, top, "LICENSE"));
    fill(join(staging, top));
    // Without this, macOS adds a file of attributes for each of ours.
    execFileSync("tar", ["-czf", archive, "-C", staging, top], {
      env: { ...process.env, COPYFILE_DISABLE: "1" },
    });
  } finally {
    rmSync(staging, { recursive: true });
  }
  const digest = createHash("sha256").update(readFileSync(archive)).digest("hex");
  writeFileSync(`${archive}.sha256`, `${digest}  ${basename(archive)}\n`);
  console.log(archive);
}

function packArchive(destination: string, system: string): void {
  const name = `hardwon-${VERSION}-${system}`;
  pack(join(destination, `${name}.tar.gz`), name, (folder) => {
    for (const [path, text] of Object.entries(pluginFiles())) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    cpSync(join(shippedFolder(system), "hardwon"), join(folder, "bin/hardwon"));
    // Installing a plugin would turn hard links into copies.
    for (const hook of HOOK_NAMES) symlinkSync("hardwon", join(folder, "bin", hook));
    for (const path of ["README.md", "CHANGELOG.md", "docs"]) {
      cpSync(path, join(folder, path), { recursive: true });
    }
  });
}

/** npm keeps no links, so a package has the binary once. `files` maps its paths to their sources. */
function packForNpm(
  destination: string,
  manifest: { name: string },
  files: Record<string, string>,
): void {
  pack(join(destination, "npm", `${manifest.name}-${VERSION}.tgz`), "package", (folder) => {
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    for (const [path, source] of Object.entries(files)) cpSync(source, join(folder, path));
  });
}

const [destination = "dist", ...systems] = process.argv.slice(2);
for (const system of systems.length > 0 ? systems : [NATIVE_SYSTEM]) {
  packArchive(destination, system);
  packForNpm(destination, systemPackage(system), {
    "bin/hardwon": join(shippedFolder(system), "hardwon"),
  });
}
packForNpm(destination, MAIN_PACKAGE, {
  "hardwon.cjs": "launcher/npm.cjs",
  "README.md": "README.md",
});
