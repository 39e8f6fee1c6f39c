import { openHistory } from "../history/file.ts";
import { tally } from "../history/stats.ts";
import { withUndatedCounts } from "../history/undated_counts.ts";
import { lessonStart } from "../lesson/shown.ts";
import { type Moment, MOMENTS } from "../project/catalogue.ts";
import type { Project } from "../project/project.ts";
import { readStore } from "../store/contents.ts";
import { storeOf } from "../store/files.ts";

export interface LessonUse {
  id: string;
  count: number;
  /** The start of its text. */
  text: string;
}

/** What the hooks have done in a project on this machine. */
export interface HookStats {
  recalled: Record<string, number>;
  characters: number;
  stopped: number;
  nudges: number;
  asks: { asked: number; answered: number };
  /** Errors that an earlier session had too. */
  repeats: { with_lesson: number; without_lesson: number };
  most_recalled: LessonUse[];
  /** Oldest first. */
  never_recalled: LessonUse[];
}

const MOST_RECALLED = 10;

export function hookStats(project: Project): HookStats {
  const counts = withUndatedCounts(project.root, tally(openHistory(project.root)(), 0).counts);
  const moments = [...Object.keys(MOMENTS) as Moment[], "always" as const];
  const uses = readStore(storeOf(project.root)).lessons.map((lesson) => ({
    id: lesson.id,
    count: counts[`lesson:${lesson.id}`] ?? 0,
    text: lessonStart(lesson),
  }));
  return {
    recalled: Object.fromEntries(
      moments.map((moment) => [moment, counts[`recalled:${moment}`] ?? 0]),
    ),
    characters: counts.characters ?? 0,
    stopped: counts.stopped ?? 0,
    nudges: counts.nudged ?? 0,
    asks: { asked: counts.asked ?? 0, answered: counts.answered ?? 0 },
    repeats: {
      with_lesson: counts.repeatsWithLesson ?? 0,
      without_lesson: counts.repeatsWithoutLesson ?? 0,
    },
    most_recalled: uses.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count).slice(
      0,
      MOST_RECALLED,
    ),
    never_recalled: uses.filter(({ count }) => count === 0),
  };
}
