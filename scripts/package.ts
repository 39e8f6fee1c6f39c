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
import { zipSync } from "fflate";
import { HOOK_NAMES } from "../lib/project/catalogue.ts";
import { filesBelow } from "../lib/support/files.ts";
import { VERSION } from "../lib/support/version.ts";
import { NATIVE_SYSTEM, shippedFolder, suffixOn } from "./binaries.ts";
import { MAIN_PACKAGE, systemPackage } from "./npm_packages.ts";
import { pluginFiles } from "./plugin.ts";

function writeTarball(archive: string, staging: string, top: string): void {
  // Without this, macOS adds a file of attributes for each of ours.
  execFileSync("tar", ["-czf", archive, "-C", staging, top], {
    env: { ...process.env, COPYFILE_DISABLE: "1" },
  });
}

function writeZip(archive: string, staging: string): void {
  const files = filesBelow(staging).map((
    path,
  ) => [path.slice(staging.length + 1), readFileSync(path)]);
  writeFileSync(archive, zipSync(Object.fromEntries(files)));
}

/** Writes an archive with one folder, which `fill` provides, and its checksum beside it. */
function pack(archive: string, top: string, fill: (folder: string) => void): void {
  const staging = mkdtempSync(join(tmpdir(), "hardwon-package-"));
  try {
    mkdirSync(dirname(archive), { recursive: true });
    cpSync("LICENSE", join(staging, top, "LICENSE"));
    fill(join(staging, top));
    (archive.endsWith(".zip") ? writeZip : writeTarball)(archive, staging, top);
  } finally {
    rmSync(staging, { recursive: true });
  }
  const digest = createHash("sha256").update(readFileSync(archive)).digest("hex");
  writeFileSync(`${archive}.sha256`, `${digest}  ${basename(archive)}\n`);
  console.log(archive);
}

function packArchive(destination: string, system: string): void {
  const name = `hardwon-${VERSION}-${system}`;
  const binary = `hardwon${suffixOn(system)}`;
  const isZip = system.startsWith("windows");
  pack(join(destination, `${name}${isZip ? ".zip" : ".tar.gz"}`), name, (folder) => {
    for (const [path, text] of Object.entries(pluginFiles())) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    cpSync(join(shippedFolder(system), binary), join(folder, "bin", binary));
    // Installing a plugin would turn hard links into copies. From a zip, `install` makes the other names.
    for (const hook of isZip ? [] : HOOK_NAMES) symlinkSync("hardwon", join(folder, "bin", hook));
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
    [`bin/hardwon${suffixOn(system)}`]: join(shippedFolder(system), `hardwon${suffixOn(system)}`),
  });
}
packForNpm(destination, MAIN_PACKAGE, {
  "hardwon.cjs": "launcher/npm.cjs",
  "README.md": "README.md",
});
