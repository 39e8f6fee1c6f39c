import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { REPOSITORY } from "../support/sandbox.ts";

const LAYERS =
  "hooks setup wording scan import export memory agents search beads store rules history lesson project fix failure command secrets support"
    .split(" ");

function isAllowed(from, to) {
  const [own, other] = [from, to].map((path) => LAYERS.indexOf(/^lib\/(\w+)/.exec(path)?.[1]));
  if (other < 0) return own < 0 && (from.startsWith("cli/") || to.startsWith("hooks/"));
  const goesThroughMemory = own <= 0 && from !== "cli/merge.ts" &&
    /^lib\/(?:store|search)\//.test(to);
  const namesAnAgent = /^lib\/agents\/\w+\//.test(to) && !/^lib\/(?:agents|setup)\//.test(from);
  return other >= own && !goesThroughMemory && !namesAnAgent;
}

Deno.test("a folder imports only from the layers below it", () => {
  const imports = globSync("{hooks,cli,lib}/**/*.ts", { cwd: REPOSITORY }).flatMap((file) =>
    [
      ...readFileSync(join(REPOSITORY, file), "utf8").replace(/^import type [^;]*;/gm, "").matchAll(
        /"(\.\.?\/[^"]*\.ts)"/g,
      ),
    ]
      .map(([, target]) => [file, join(dirname(file), target)])
  );
  assert.ok(imports.length > 500);
  assert.deepEqual(imports.filter(([from, to]) => !isAllowed(from, to)), []);
});

Deno.test("no module of the store imports itself through others", () => {
  const imports = Map.groupBy(
    globSync("lib/store/**/*.ts", { cwd: REPOSITORY }).flatMap((file) =>
      [...readFileSync(join(REPOSITORY, file), "utf8").matchAll(/"(\.\.?\/[^"]*\.ts)"/g)].map((
        [, target],
      ) => [file, join(dirname(file), target)])
    ),
    ([from]) => from,
  );
  const reaches = (start) => {
    const seen = new Set(imports.get(start).map(([, to]) => to));
    for (const file of seen) for (const [, to] of imports.get(file) ?? []) seen.add(to);
    return seen;
  };
  assert.deepEqual([...imports.keys()].filter((file) => reaches(file).has(file)), []);
});
