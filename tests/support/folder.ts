import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { storeOf } from "../../lib/store/store.ts";
import { REPOSITORY } from "./sandbox.ts";

// Code that runs in process must neither read nor write the developer's own files.
for (const kind of ["CACHE", "STATE", "CONFIG", "DATA"]) {
  process.env[`XDG_${kind}_HOME`] = join(REPOSITORY, ".tools/test-home", kind.toLowerCase());
}
process.env.GIT_CONFIG_GLOBAL = "/dev/null";

/** A temporary project for a test that calls `lib/` directly. */
export class Folder {
  root = realpathSync(mkdtempSync(join(tmpdir(), "hardwon-test-")));

  [Symbol.dispose]() {
    rmSync(this.root, { recursive: true });
  }

  write(name, text) {
    mkdirSync(dirname(join(this.root, name)), { recursive: true });
    writeFileSync(join(this.root, name), text);
  }

  get store() {
    return storeOf({ root: this.root, checkout: this.root });
  }
}
