import assert from "node:assert/strict";
import { globSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { REPOSITORY } from "../support/sandbox.ts";

const LAYERS =
  "runner setup report own_commands scan import gates nudge capture checkpoint write remarks recall rules session agents search beads store history lesson project failure command secrets support"
    .split(" ");

/** Each import of our own files, also of a type. */
const IMPORTS = globSync("{hooks,cli,lib}/**/*.ts", { cwd: REPOSITORY }).flatMap((file) =>
  [
    ...readFileSync(join(REPOSITORY, file), "utf8").matchAll(
      /"(\.\.?\/[^"]*\.ts)"/g,
    ),
  ]
    .map(([, target]) => [file, join(dirname(file), target)])
);

function isAllowed(from, to) {
  const [own, other] = [from, to].map((path) => LAYERS.indexOf(/^lib\/(\w+)/.exec(path)?.[1]));
  if (other < 0) return own < 0 && (from.startsWith("cli/") || to.startsWith("hooks/"));
  const namesAnAgent = /^lib\/agents\/\w+\//.test(to) && !/^lib\/(?:agents|setup)\//.test(from);
  return other >= own && !namesAnAgent;
}

Deno.test("a folder imports only from the layers below it", () => {
  assert.ok(IMPORTS.length > 500);
  assert.deepEqual(readdirSync(join(REPOSITORY, "lib")).sort(), LAYERS.toSorted());
  assert.deepEqual(IMPORTS.filter(([from, to]) => !isAllowed(from, to)), []);
});

Deno.test("no module imports itself through others", () => {
  const byFile = Map.groupBy(IMPORTS, ([from]) => from);
  const reaches = (start) => {
    const seen = new Set(byFile.get(start).map(([, to]) => to));
    for (const file of seen) for (const [, to] of byFile.get(file) ?? []) seen.add(to);
    return seen;
  };
  assert.deepEqual([...byFile.keys()].filter((file) => reaches(file).has(file)), []);
});
