import { isBeadId } from "../../lib/knowledge/bead_id.ts";
import { toJson } from "../../lib/knowledge/lesson.ts";
import { hasStore } from "../../lib/project/project.ts";
import { deletedFiles } from "../../lib/recall/deleted_files.ts";
import type { Filter } from "../../lib/recall/lesson_index.ts";
import { withIndex } from "../../lib/recall/open_index.ts";
import { type Answer, answerQuery, MAX_QUERY_LENGTH } from "../../lib/recall/query.ts";
import { messageOf } from "../../lib/support/errors.ts";
import { plural } from "../../lib/support/text.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import { forPerson, forPipe } from "../lesson_view.ts";
import { isTerminal, printJson, printStyled, progress, warn } from "../terminal.ts";
import { noStoreIn, settingsOf, type Workspace, workspace } from "../workspace.ts";

const DEFAULT_LIMIT = 20;

/** An epic and the beads below it: by their ids, and by what bd knows where it is there. */
async function topicFilter(epic: string, here: Workspace): Promise<Filter> {
  if (!isBeadId(epic)) throw new UsageError(`--topic takes a bead's id, not "${epic}".`);
  const { listBeads, NoBeads, trackerAt } = await import("../../lib/beads/bd.ts");
  const tracker = trackerAt(here.root, (await settingsOf(here)).bdTimeoutMs);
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

async function printStats(here: Workspace, asJson: boolean): Promise<void> {
  const { readStore } = await import("../../lib/knowledge/read_store.ts");
  const { renderStats, statsOf } = await import("../stats.ts");
  const stats = statsOf(readStore(here.store));
  return asJson ? printJson([stats]) : printStyled(renderStats(stats));
}

async function run(args: Arguments): Promise<void> {
  const here = workspace(), query = args.operands.join(" "), topic = args.text("topic");
  const recent = args.count("recent"), limit = args.count("limit");
  if (query.length > MAX_QUERY_LENGTH) {
    throw new Error("the query is past the limit of 10,000 characters. Shorten it.");
  }
  if (!hasStore(here.root)) return warn(noStoreIn(here));
  if (args.has("stats")) return await printStats(here, args.has("json"));
  const filter = {
    type: args.text("type")?.toLowerCase(),
    ...topic ? await topicFilter(topic, here) : {},
  };
  const most = recent || limit
    ? Math.min(recent ?? Infinity, limit ?? Infinity)
    : topic
    ? Infinity
    : DEFAULT_LIMIT;

  const { lessons, terms, deleted, unreadable } = await withIndex(here.store, {
    onProgress: progress("indexing"),
  }, async (index) => {
    const answer: Answer = args.operands.length > 0
      ? await answerQuery(index, query, filter, most)
      : { lessons: index.lessons(index.newest(most, filter)), terms: new Set() };
    if (recent) answer.lessons.sort((a, b) => b.ts - a.ts);
    return {
      ...answer,
      unreadable: index.unreadableLines(),
      deleted: await deletedFiles(index.db, here, answer.lessons),
    };
  });

  if (unreadable > 0) {
    warn(`the store has ${plural(unreadable, "unreadable line")}. See: hardwon review`);
  }
  if (args.has("json")) {
    printJson(
      lessons.map((lesson) => ({ ...toJson(lesson), out_of_date: deleted.get(lesson.id) })),
    );
  } else if (!isTerminal(1)) {
    printStyled(lessons.map((lesson) => forPipe(lesson, deleted.get(lesson.id))));
  } else if (lessons.length === 0) warn("no lesson matches.");
  else {printStyled([
      lessons.map((lesson) => forPerson(lesson, deleted.get(lesson.id), terms)).join("\n\n"),
    ]);}
}

export const command: Command = {
  summary: "Search the lessons, or list the newest",
  operands: "[QUERY]",
  options: {
    type: { value: "TYPE", help: "Only this type, such as decision" },
    topic: { value: "EPIC", help: "Only the lessons of this bead and those below it" },
    recent: { value: "N", help: "N lessons, newest first" },
    limit: { value: "N", help: `At most N lessons (default: ${DEFAULT_LIMIT})` },
    stats: { help: "Count the lessons by type, tag and month" },
    json: { help: "One JSON object a line" },
    all: { help: "Accepted for Lavra's sake: the archive is always searched" },
  },
  examples: [
    'hardwon recall "postgres migration"',
    "hardwon recall shop-a1b",
    "hardwon recall --type decision --recent 5",
    "hardwon recall --stats",
  ],
  run,
};
