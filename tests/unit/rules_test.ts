import { fileFits } from "../../lib/lesson/file_rules.ts";
import { table } from "../support/table.ts";

table("a command's rule", [
  ["docker compose -f a.yml down --remove-orphans -v", true],
  ["cd app && (X=1 timeout 5 /usr/bin/docker compose down -v | tail)", true],
  ["sudo -u app env A=b bash -lc 'docker compose down -v'", true],
  ['echo "$(docker compose down -v)"', true],
  ["docker compose down", false],
  ["docker compose -v down", false],
  ["echo docker compose down -v", false],
  ["git commit -m 'docker compose down -v'", false],
  ["cat <<E\ndocker compose down -v\nE", false],
  ["ls # docker compose down -v", false],
], (line) => commandMatcher(line)("docker compose down -v"));

table("a pattern", [
  ["git push --force*", "git push --force-with-lease", true],
  ["rm *.db", "rm data/shop.db", true],
  ["rm a.b", "rm axb", false],
  ["sudo", "sudo ls", true],
], (pattern, line) => commandMatcher(line)(pattern));

table("a file's rule", [
  ["src/gen/**", "src/gen/a/.b.ts", true],
  ["src/gen", "src/gen/a.ts", true],
  ["*.lock", "api/deno.lock", true],
  ["app/[id]/*.tsx", "app/[id]/page.tsx", true],
  ["src/*.ts", "src/gen/a.ts", false],
  ["**", "a.ts", false],
], fileFits);
