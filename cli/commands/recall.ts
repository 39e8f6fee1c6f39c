import { listBeads, NoBeads, trackerAt } from "../../lib/beads/bd.ts";
import { documentName } from "../../lib/import/sources.ts";
import { isBeadId } from "../../lib/lesson/bead_id.ts";
import { LESSON_TYPES } from "../../lib/lesson/prefixes.ts";
import { toJson } from "../../lib/lesson/shown.ts";
import type { Project } from "../../lib/project/project.ts";
import { checkQuery, searchLessons } from "../../lib/recall/for_query.ts";
import { storeStats } from "../../lib/report/stats/store_stats.ts";
import { ruleTexts } from "../../lib/rules/compare.ts";
import { rulesById } from "../../lib/rules/load.ts";
import type { Filter } from "../../lib/search/index/lesson_index.ts";
import { storesFor } from "../../lib/store/store.ts";
import { messageOf } from "../../lib/support/errors.ts";
import { plural } from "../../lib/support/text.ts";
import { renderStoreStats } from "../charts.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import { forPerson, forPipe } from "../lesson_view.ts";
import { isTerminal, printJson, printStyled, progress, warn } from "../terminal.ts";
import { noStoreIn, settingsOf, warnIfSparse, workspace } from "../workspace.ts";

const DEFAULT_LIMIT = 20;

const OPTIONS = {
  type: { value: "TYPE", help: "Only this type, such as decision" },
  document: { value: "FILE", help: "Only those that were imported from this file or folder" },
  recent: { value: "N", help: "N lessons, newest first" },
  limit: { value: "N", help: `At most N lessons (default: ${DEFAULT_LIMIT})` },
  stats: {
    help: "Count the lessons by type, tag and month",
    conflicts: ["type", "document", "recent", "limit", "ids", "topic"],
  },
  ids: { help: "Add each lesson's id to piped output" },
  json: { help: "One JSON object a line" },
  topic: { value: "EPIC", help: "Only the lessons of this bead and those below it" },
  all: { help: "Accepted for Lavra's sake: the archive is always searched" },
};

type Args = Arguments<keyof typeof OPTIONS>;

/** An epic and the beads below it: by their ids, and by what bd knows where it is there. */
async function topicFilter(epic: string, here: Project): Promise<Filter> {
  if (!isBeadId(epic)) throw new UsageError(`--topic takes a bead's id, not "${epic}".`);
  const tracker = trackerAt(here.root, (settingsOf(here)).bdTimeoutMs);
  const children = await listBeads(tracker, ["list", "--all", "--parent", epic]).catch(
    (error: unknown) => {
      if (!(error instanceof NoBeads)) {
        warn(`${messageOf(error)}. Only ids that continue ${epic} are included.`);
      }
      return [];
    },
  );
  return { beads: [epic, ...children.map(({ id }) => id)], parent: epic };
}

function printStats(here: Project, asJson: boolean): void {
  const stats = storeStats(here);
  return asJson ? printJson([stats]) : printStyled(renderStoreStats(stats));
}

/** A prefix in capitals is a type to filter by, as Lavra's planner means it. */
function splitQuery(text: string): { query?: string; types: string[] } {
  const typeOf = (word: string): string | undefined =>
    LESSON_TYPES.find((type) => type.toUpperCase() === word.replace(/:$/, ""));
  const words = text.split(/\s+/).filter(Boolean);
  const types = words.flatMap((word) => typeOf(word) ?? []);
  const query = words.filter((word) => !typeOf(word)).join(" ");
  return { query: query || (types.length > 0 ? undefined : ""), types };
}

async function run(args: Args): Promise<void> {
  args.refuseOperands("stats");
  const here = workspace();
  checkQuery(args.operands.join(" "));
  const { query, types } = splitQuery(args.operands.join(" "));
  const type = args.text("type")?.toLowerCase();
  const topic = args.text("topic");
  const recent = args.count("recent");
  const limit = args.count("limit");

  const file = args.text("document");
  const document = file && documentName(here, file);

  if (storesFor(here).length === 0) return warn(noStoreIn(here));
  warnIfSparse(here);
  if (args.has("stats")) return printStats(here, args.has("json"));
  const filter = {
    types: type ? [type] : types.length > 0 ? types : undefined,
    ...topic ? await topicFilter(topic, here) : {},
  };
  const usualLimit = topic || file ? Infinity : DEFAULT_LIMIT;
  const { lessons, isMatch, deleted, unreadable } = searchLessons(here, {
    query: args.operands.length > 0 ? query : undefined,
    filter,
    document,
    limit: recent || limit ? Math.min(recent ?? Infinity, limit ?? Infinity) : usualLimit,
    onProgress: progress("indexing"),
  });
  const rules = rulesById(args.has("json") || lessons.length === 0 ? [] : storesFor(here));
  for (const lesson of lessons) lesson.ruleTexts = ruleTexts(rules.get(lesson.id));
  if (recent && args.operands.length > 0) lessons.sort((a, b) => b.ts - a.ts);

  if (unreadable > 0) {
    warn(`the store has ${plural(unreadable, "unreadable line")}. See: hardwon review`);
  }
  if (args.has("json")) {
    printJson(
      lessons.map((lesson) => ({ ...toJson(lesson), out_of_date: deleted.get(lesson.id) })),
    );
  } else if (!isTerminal(1)) {
    printStyled(lessons.map((lesson) => forPipe(lesson, deleted.get(lesson.id), args.has("ids"))));
  } else if (lessons.length === 0) warn("no lesson matches.");
  else {
    const entries = lessons.map((lesson) => forPerson(lesson, deleted.get(lesson.id), isMatch));
    printStyled([entries.join("\n\n")]);
  }
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Search the lessons, or list the newest",
  operands: "[QUERY]",
  options: OPTIONS,
  examples: [
    'hardwon recall "postgres migration"',
    "hardwon recall --document docs/lessons.md --ids",
    "hardwon recall --type decision --recent 5",
    "hardwon recall --stats",
  ],
  run,
};
