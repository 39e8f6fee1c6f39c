/** In a bytecode build, Bun evaluates a deferred import at once. It does wait with a `require`. */

import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "../lib/support/paths.ts";

const COPY = join(".tools", "bytecode-source");
const DEFERRED_IMPORT = /^import defer \* as (\w+) from ("[^"]+");$/gm;

export function withLazyRequires(source: string): string {
  return source.replace(
    DEFERRED_IMPORT,
    "const $1 = new Proxy({}, { get: (_, name) => require($2)[name] });",
  );
}

/** Writes a copy of the source in which each deferred import is a lazy `require`, and returns its folder. */
export function sourceWithLazyRequires(): string {
  rmSync(COPY, { recursive: true, force: true });
  for (const path of globSync("{launcher,hooks,cli,lib,tests/bench}/**/*.ts")) {
    mkdirSync(dirname(join(COPY, path)), { recursive: true });
    writeFileSync(join(COPY, path), withLazyRequires(readFileSync(path, "utf8")));
  }
  return COPY;
}
