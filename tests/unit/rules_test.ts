import { table } from "../support/table.ts";

table("a file's rule", [
  ["src/gen/**", "src/gen/a/.b.ts", true],
  ["src/gen", "src/gen/a.ts", true],
  ["*.lock", "api/deno.lock", true],
  ["app/[id]/*.tsx", "app/[id]/page.tsx", true],
  ["src/*.ts", "src/gen/a.ts", false],
  ["**", "a.ts", false],
], fileFits);
