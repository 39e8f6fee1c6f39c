import { hasPrivateBeads } from "../../lib/beads/presence.ts";
import type { Following } from "../../lib/import/follow.ts";
import { importLessons } from "../../lib/import/import.ts";
import type { Skip } from "../../lib/import/importer.ts";
import { importerFor } from "../../lib/import/sources.ts";
import { lessonStart } from "../../lib/lesson/shown.ts";
import { ruleTexts, trendOf } from "../../lib/rules/compare.ts";
import { storeOf } from "../../lib/store/store.ts";
import { plural } from "../../lib/support/text.ts";
import type { Recorded } from "../../lib/write/record.ts";
import { type Arguments, type Command, DRY_RUN } from "../command.ts";
import { print, progress, warn } from "../terminal.ts";
import { afterWrite, settingsOf, workspace } from "../workspace.ts";

const NAMED_PLACES = 5;

const OPTIONS = {
  section: {
    value: "HEADING",
    help: "Only this part of the file, which may be AGENTS.md or CLAUDE.md",
  },
  "dry-run": DRY_RUN,
};

type Args = Arguments<keyof typeof OPTIONS>;

function report(outcomes: Recorded["outcomes"], passedOver: Skip[], isDryRun: boolean): void {
  const added = outcomes.filter(({ status }) => status === "added");
  const skipped: Skip[] = [
    ...outcomes.flatMap(({ status }) =>
      status === "added" ? [] : { why: status === "duplicate" ? "already stored" : "retired here" }
    ),
    ...passedOver,
  ];
  const redacted = added.filter(({ draft }) => draft.redacted).length;
  const cut = added.filter(({ draft }) => draft.cut).length;
  if (redacted > 0) {
    const count = plural(redacted, "lesson");
    print(`Secrets are redacted in ${count}. The source still holds the originals.`);
  }
  if (cut > 0) print(`Cut at 16 KB: ${plural(cut, "lesson")}.`);
  const verb = isDryRun ? "Would add" : "Added";
  print(`${verb} ${plural(added.length, "lesson")}, skipped ${skipped.length}.`);
  for (const [why, group] of Map.groupBy(skipped, ({ why }) => why)) {
    const places = [...new Set(group.flatMap(({ where }) => where ?? []))];
    const named = places.length > NAMED_PLACES ? [...places.slice(0, NAMED_PLACES), "…"] : places;
    print(`  ${group.length} ${why}${named.length > 0 ? ` (${named.join(", ")})` : ""}`);
  }
}

function reportFollowing(
  { retired, purged, differences, kept }: Following,
  isDryRun: boolean,
): void {
  for (const { id } of purged) {
    print(
      `${
        isDryRun ? "Would purge" : "Purged"
      } ${id}, as its source has. Git history still has its text, if it was committed.`,
    );
  }
  for (const { id, lesson, replacedBy } of retired) {
    const why = replacedBy
      ? `which ${replacedBy} replaces at its source`
      : "which its source no longer has";
    print(
      `${isDryRun ? "Would retire" : "Retired"} ${id}, ${why}${
        lesson ? `: ${lessonStart(lesson)}` : ""
      }`,
    );
  }
  for (const difference of differences) {
    const [before, after] = [difference.before, difference.after].map((rule) =>
      rule && ruleTexts([rule]).join()
    );
    print(
      `${trendOf(difference)} rule: ${after ?? before}${before && after ? ` (was ${before})` : ""}`,
      `  ${difference.lesson.id} ${lessonStart(difference.lesson)}`,
    );
  }
  print(
    ...kept.map((lesson) =>
      `${lesson.id} differs from its source, and stays as it was changed here: ${
        lessonStart(lesson)
      }`
    ),
  );
}

async function run(args: Args): Promise<number> {
  const source = args.onlyOperand("source: beads, mulch, memory, a file or a folder");
  const here = workspace();
  const isDryRun = args.has("dry-run");
  const imported = await importLessons(
    storeOf(here),
    importerFor(source, here, args.text("section")),
    settingsOf(here),
    { isDryRun, progress },
  );
  const { outcomes, skipped, outdated, ruled } = imported;
  report(outcomes, skipped, isDryRun);
  print(...imported.sourceNotes ?? []);
  if (imported.following) reportFollowing(imported.following, isDryRun);
  if (outdated.length > 0) {
    const verb = isDryRun ? "Would retire" : "Retired";
    print(`${verb} ${plural(outdated.length, "lesson")} that their document no longer has.`);
  }
  for (const lesson of ruled) {
    print(
      `Its document no longer has ${lesson.id}, which stays for its rule: ${lessonStart(lesson)}`,
      `  To retire it: hardwon forget ${lesson.id}`,
    );
  }
  const added = outcomes.filter(({ status }) => status === "added");
  if (
    added.length > 0 && (source === "memory" || (source === "beads" && hasPrivateBeads(here.root)))
  ) {
    const when = isDryRun ? "would be" : "will now be";
    print(
      `These notes were private. They ${when} shared with everyone who has the repository, so read them before you commit.`,
    );
  }
  if (isDryRun) {
    print(
      ...added.map(({ draft }) =>
        `\n[${draft.type.toUpperCase()}] ${draft.content.replaceAll("\n", "\n  ")}`
      ),
    );
  }
  const { retired = [], purged = [] } = imported.following ?? {};
  if (!isDryRun && outcomes.length + outdated.length + retired.length + purged.length > 0) {
    afterWrite(storeOf(here), imported);
  }
  const isUseless = outcomes.length === 0 && skipped.some(({ isUnreadable }) => isUnreadable);
  if (isUseless) {
    warn(
      `no lesson could be read from ${source}. Give Markdown, or one JSON object a line, in UTF-8.`,
    );
  }
  return isUseless ? 1 : 0;
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Bring in lessons from Markdown, private notes or another store",
  operands: "PATH|memory|mulch|beads",
  options: OPTIONS,
  examples: [
    "hardwon import docs/solutions --dry-run",
    'hardwon import CLAUDE.md --section "Gotchas"',
    "hardwon import memory --dry-run",
    "hardwon import ../api/.lavra/memory/knowledge.jsonl",
  ],
  run,
};
