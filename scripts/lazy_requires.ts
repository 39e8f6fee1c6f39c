/**
 * Bun links a deferred import at the start, and in bytecode also evaluates it, which makes an idle
 * hook a third slower or more. It does wait with a `require`, so it compiles a copy that has those.
 */

import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { dirname, join } from "../lib/support/paths.ts";

const COPY = join(".tools", "lazy-source");
const DEFERRED_IMPORT = /^import defer \* as (\w+) from ("[^"]+");$/gm;

/** The `require` goes through a module of its own, so that a package is resolved as for an import. */
function lazyRequire(file: string, name: string, specifier: string): string {
  const shim = file.replace(/\.ts$/, `.${name}.ts`);
  writeFileSync(shim, `import * as all from ${specifier};\nexport const namespace = all;\n`);
  const from = JSON.stringify(`./${basename(shim)}`);
  return `const ${name} = new Proxy({} as typeof import(${from}).namespace, ` +
    `{ get: (_, key) => require(${from}).namespace[key] });`;
}

/** Writes a copy of the source in which each deferred import is a lazy `require`, and returns its folder. */
export function sourceWithLazyRequires(): string {
  rmSync(COPY, { recursive: true, force: true });
  for (const path of globSync("{launcher,hooks,cli,lib,tests/bench}/**/*.ts")) {
    const copy = join(COPY, path);
    mkdirSync(dirname(copy), { recursive: true });
    const source = readFileSync(path, "utf8");
    writeFileSync(
      copy,
      source.replace(DEFERRED_IMPORT, (_, name, specifier) => lazyRequire(copy, name, specifier)),
    );
  }
  return COPY;
}
