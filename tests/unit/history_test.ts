import { rankTraps } from "../../lib/history/traps.ts";
import { haveDifferentFixes, rivalsAmong } from "../../lib/lesson/rivals.ts";
import { trapLine } from "../../lib/wording/trap_line.ts";
import { table } from "../support/table.ts";

/** A story is a session a word: the errors that it had, a letter each, or "-". The first trap is listed if asked. */
function likeliest(story, listed = "") {
  const sessions = story.split(" ");
  const names = [...new Set(story.match(/[a-z]/g))];
  const errors = names.map((name) => ({
    signature: name,
    lessons: [name],
    failures: sessions.flatMap((had, at) =>
      had.includes(name) ? [{ conversation: at, time: at + 0.5 }] : []
    ),
  }));
  const starts = sessions.map((_, time) => ({ time, traps: [...listed] }));
  return rankTraps(names.map((id) => ({ id, ts: 0 })), errors, starts).map(({ id }) => id).join("");
}

const QUIET = " -".repeat(45);

table("the likeliest traps", [
  ["a ab a", "", "ab"],
  ["a b", "", "ba"],
  [`a a a${QUIET} b`, "", "ba"],
  [`a a a${QUIET} b`, "a", "ab"],
  [`a${QUIET}`, "a", ""],
], likeliest);

const CAUSE =
  "the workspace packages are consumed from their build output, which a fresh checkout does not have until somebody has built it once";

table(
  "a trap's line keeps its remedy",
  [
    [`Cannot find module '@shop/core' => ${CAUSE}. Run make build first`, "Run make build first"],
    [`Error: ${CAUSE} => use make build, which ${CAUSE}`, "use make build"],
    [
      `The tests fail with "must use a module" since ${CAUSE}, so run make build. ${CAUSE}`,
      "run make build",
    ],
    [`Always run make build first: ${CAUSE}, ${CAUSE}`, "run make build"],
  ].map(([text, remedy]) => [text, remedy, true]),
  (text, remedy) => trapLine(text).includes(remedy) && trapLine(text).length <= 150,
);

const ERROR = "error: the lock file is not up to date";

table("two lessons give different fixes", [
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
