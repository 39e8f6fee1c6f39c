import { haveDifferentFixes, rivalsAmong } from "../../lib/lesson/rivals.ts";
import { table } from "../support/table.ts";

const ERROR = "error: the lock file is not up to date";

table("two lessons on one error are rivals only if their fixes differ", [
  [`${ERROR} => run pnpm install`, `${ERROR} => delete the lock file`, true],
  [`${ERROR} => pass --force to it`, `${ERROR} => never pass --force to it`, true],
  [
    `${ERROR} => run pnpm install`,
    `In CI "the lock file is not up to date" means that you must delete it`,
    true,
  ],
  [
    `${ERROR} => run pnpm install and commit it`,
    `${ERROR} => just run pnpm install and commit it`,
    false,
  ],
  [`${ERROR} => run pnpm install`, "error: the cache is not up to date => delete it", false],
  ["Prefer items.map((a) => a.id)", "Prefer items.map((a) => a.name)", false],
], (...texts) => {
  const lessons = texts.map((content, id) => ({ id, content, ts: id, documents: [] }));
  return rivalsAmong(lessons).length > 0 && haveDifferentFixes(...lessons);
});
