import { beads } from "../../lib/memory/import/beads.ts";
import type { Importer, Skip } from "../../lib/memory/import/importer.ts";
import { knowledgeFile } from "../../lib/memory/import/knowledge_file.ts";
import { mulch } from "../../lib/memory/import/mulch.ts";
import { type Recorded, recordLessons } from "../../lib/memory/record.ts";
import { plural } from "../../lib/support/text.ts";
import { nowInSeconds } from "../../lib/support/time.ts";
import { type Arguments, type Command, DRY_RUN } from "../command.ts";
import { print, progress, warn } from "../terminal.ts";
import { settingsOf, workspace } from "../workspace.ts";

const IMPORTERS = new Map<string, Importer>([["beads", beads], ["mulch", mulch]]);

const NAMED_PLACES = 5;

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
    print(
      `Secrets are redacted in ${
        plural(redacted, "lesson")
      }. The source still holds the originals.`,
    );
  }
  if (cut > 0) print(`Cut at 16 KB: ${plural(cut, "lesson")}.`);
  const verb = isDryRun ? "Would add" : "Added";
  print(`${verb} ${plural(added.length, "lesson")}, skipped ${skipped.length}.`);
  for (const [why, group] of Map.groupBy(skipped, ({ why }) => why)) {
    const places = group.flatMap(({ where }) => where ?? []);
    const named = places.length > NAMED_PLACES ? [...places.slice(0, NAMED_PLACES), "…"] : places;
    print(`  ${group.length} ${why}${named.length > 0 ? ` (${named.join(", ")})` : ""}`);
  }
}

async function run(args: Arguments): Promise<number> {
  const source = args.onlyOperand("source: beads, mulch or a file");
  const here = workspace();
  const read = IMPORTERS.get(source) ?? knowledgeFile(source);
  const { drafts, skipped } = await read({
    root: here.root,
    now: nowInSeconds(),
    onProgress: progress("reading"),
  });
  const { outcomes, rotationFault } = await recordLessons(
    here,
    drafts.sort((a, b) => a.ts - b.ts),
    await settingsOf(here),
    { isDryRun: args.has("dry-run"), onProgress: progress("checking for secrets") },
  );
  report(outcomes, skipped, args.has("dry-run"));
  if (rotationFault) warn(rotationFault);
  const isUseless = drafts.length === 0 && skipped.some(({ isUnreadable }) => isUnreadable);
  if (isUseless) {
    warn(`no lesson could be read from ${source}. Each line must be one JSON object, in UTF-8.`);
  }
  return isUseless ? 1 : 0;
}

export const command: Command = {
  summary: "Bring in lessons from beads, from mulch or from another knowledge file",
  operands: "beads|mulch|FILE",
  options: { "dry-run": DRY_RUN },
  examples: [
    "hardwon import beads --dry-run",
    "hardwon import mulch",
    "hardwon import ../api/.lavra/memory/knowledge.jsonl",
  ],
  run,
};
