import { type Call, contextMarks } from "../agent/hook_call.ts";
import type { Moment } from "../hook_names.ts";
import { storeOf } from "../knowledge/store_files.ts";
import { hasStore } from "../project/project.ts";
import type { Recalled } from "../recall/choose.ts";
import type { LessonIndex } from "../recall/lesson_index.ts";
import { withIndex } from "../recall/open_index.ts";
import { hardwonCommand } from "../support/programs.ts";
import { nowInSeconds } from "../support/time.ts";

export interface Presentation {
  moment: Moment;
  /** The line above the lessons. */
  title: string;
  /** The space that the lessons should keep within, in UTF-16 units. */
  room?: number;
  find(index: LessonIndex, wasShown: (id: string) => boolean): Promise<Recalled[]>;
}

/** How long one hook works on an index that is behind. The next goes on from there. */
const INDEXING_BUDGET_MS = 700;

/** Finds lessons, drops those that this context has seen, logs the rest, and returns their text. */
export async function present(
  call: Call,
  { moment, title, room, find }: Presentation,
): Promise<string> {
  const { event, project } = call;
  if (!hasStore(project.root)) return "";
  const wasShown = (id: string): boolean => contextMarks(event).under("shown").has(id);
  const { found, deleted } = await withIndex(
    storeOf(project.root),
    { budgetMs: INDEXING_BUDGET_MS },
    async (index) => {
      const unreadable = moment === "session" ? index.unreadableLines() : 0;
      if (unreadable > 0) {
        call.log("fault", `unreadable lines in the store: ${unreadable}. See hardwon review`);
      }
      const found = await find(index, wasShown), lessons = found.map(({ lesson }) => lesson);
      if (found.length === 0) return { found, deleted: new Map<string, string[]>() };
      const { deletedFiles } = await import("../recall/deleted_files.ts");
      return { found, deleted: await deletedFiles(index.db, project, lessons) };
    },
  );
  const fresh = found.filter(({ lesson }) =>
    contextMarks(event).under("shown").claimIfPossible(lesson.id)
  );
  if (fresh.length === 0) return "";

  const lessons = fresh.map(({ lesson }) => lesson);
  const words = [...new Set(fresh.flatMap(({ words }) => words))].slice(0, 8).join(" ") ||
    "(most recent)";
  call.log("recalled", `${moment}: ${lessons.map(({ id }) => id).join(" ")} on: ${words}`);
  const { renderLessons } = await import("../recall/render.ts");
  const block = renderLessons(lessons, { now: nowInSeconds(), deleted }, room ?? Infinity);
  const hardwon = block.includes("… (id ") ? hardwonCommand() : undefined;
  return `${title}\n${block}${
    hardwon ? `\nFor a shortened lesson in full, run: ${hardwon} show <id>` : ""
  }`;
}
