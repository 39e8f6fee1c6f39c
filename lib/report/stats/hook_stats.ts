import { migrateEarlierFiles } from "../../history/earlier_files.ts";
import type { PastError } from "../../history/errors.ts";
import { History } from "../../history/file.ts";
import { lessonStart } from "../../lesson/shown.ts";
import { MOMENTS } from "../../project/catalogue.ts";
import type { Project } from "../../project/project.ts";
import { lessonsAbout } from "../../recall/for_hooks.ts";
import { readStore } from "../../store/contents.ts";
import { storesFor } from "../../store/store.ts";
import { type Outcomes, tally, type Week } from "./tally.ts";

export interface LessonUse {
  id: string;
  count: number;
  /** The start of its text. */
  text: string;
}

/** What the hooks have done in a project on this machine. */
export interface HookStats {
  sessions: number;
  recalled: Record<string, number>;
  characters: number;
  /** The calls that rules stopped. */
  stopped: number;

  nudges: number;
  asks: { asked: number; answered: number };
  /** Errors that an earlier session had too. */
  repeats: { with_lesson: number; without_lesson: number };
  /** Remarks that an earlier session had too. */
  said_again: { with_lesson: number; without_lesson: number };
  outcomes: Outcomes;
  weeks: Week[];
  /** The lessons that were most often shown without making a difference. */
  least_helpful: LessonUse[];
  without_lesson: { error: string; sessions: number }[];
  most_recalled: LessonUse[];
  /** Oldest first. */
  never_recalled: LessonUse[];
}

const LISTED = 10;
const MOST_LOOKED_UP = 50;

function withoutLesson(
  project: Project,
  repeated: PastError[],
): HookStats["without_lesson"] {
  const found: HookStats["without_lesson"] = [];
  for (const { signature, sessions, latest: { error } } of repeated.slice(0, MOST_LOOKED_UP)) {
    if (found.length < LISTED && (lessonsAbout(project, signature, error)).length === 0) {
      found.push({ error, sessions });
    }
  }
  return found;
}

export function hookStats(project: Project, since?: number): HookStats {
  migrateEarlierFiles(project.root);
  const { sessions, outcomes, weeks, misses, repeated, counts } = tally(
    History.of(project.root).all(),
    since ?? 0,
  );
  const moments = [...Object.keys(MOMENTS), "always", "trap"];
  const lessons = storesFor(project).flatMap((store) => [...readStore(store).lessons.values()]);
  const uses = (
    countOf: (id: string) => number | undefined,
    isWanted: (count: number) => boolean,
  ): LessonUse[] =>
    lessons.filter(({ id }) => isWanted(countOf(id) ?? 0))
      .map((lesson) => ({
        id: lesson.id,
        count: countOf(lesson.id) ?? 0,
        text: lessonStart(lesson),
      }))
      .sort((a, b) => b.count - a.count);
  const recalls = (id: string): number | undefined => counts[`lesson:${id}`];
  return {
    sessions,
    recalled: Object.fromEntries(
      moments.map((moment) => [moment, counts[`recalled:${moment}`] ?? 0]),
    ),
    characters: counts.characters ?? 0,
    stopped: outcomes.heeded + outcomes.overridden + outcomes.held,

    nudges: counts.nudged ?? 0,
    asks: { asked: counts.asked ?? 0, answered: counts.answered ?? 0 },
    repeats: {
      with_lesson: counts.repeatsWithLesson ?? 0,
      without_lesson: counts.repeatsWithoutLesson ?? 0,
    },
    said_again: {
      with_lesson: counts.saidWithLesson ?? 0,
      without_lesson: counts.saidWithoutLesson ?? 0,
    },
    outcomes,
    weeks,
    least_helpful: uses((id) => misses[id], (count) => count > 0).slice(0, LISTED),
    without_lesson: withoutLesson(project, repeated),
    most_recalled: uses(recalls, (count) => count > 0).slice(0, LISTED),
    never_recalled: uses(recalls, (count) => count === 0),
  };
}
