import { type Lesson, withKnownNames } from "../../lesson/lesson.ts";
import { rivalsAmong, settlingCommand } from "../../lesson/rivals.ts";
import { hasSecret, lessonStart } from "../../lesson/shown.ts";
import { cleanBead, withoutTrailingShell } from "../../lesson/trailing_shell.ts";
import { deletedFiles } from "../../recall/deleted_files.ts";
import { alwaysLessons } from "../../rules/load.ts";
import { ruleProblem, whyIdle } from "../../rules/problems.ts";
import { ALWAYS_BUDGET, describeRule } from "../../rules/rule.ts";
import { readRuledLessons } from "../../rules/stored.ts";
import { globsWithoutFiles } from "../../rules/unmatched_globs.ts";
import { ACTIVE } from "../../store/files.ts";
import { lessonOfEntry } from "../../store/journal.ts";
import { listLessonFiles } from "../../store/lesson_files.ts";
import type { StoreLine } from "../../store/parse_line.ts";
import { marksConflict } from "../../store/repairs.ts";
import { isPurged, isRetired, type Retirement } from "../../store/retirements.ts";
import { orphanedCopies } from "../../store/rotate.ts";
import type { Store } from "../../store/store.ts";
import { discardedEntries, droppedWithCommits } from "../../store/unshared.ts";
import { join } from "../../support/paths.ts";
import { excerpt, printable, shellWord } from "../../support/text.ts";
import { isoDay, nowInSeconds, toSeconds, unlessFuture } from "../../support/time.ts";
import { nearDuplicates } from "./near_duplicates.ts";

/** Something in the store that needs a person's eye. */
export interface Concern {
  kind:
    | "secret"
    | "unreadable line"
    | "unclear date"
    | "deleted file"
    | "near-duplicate"
    | "shell residue"
    | "purged text"
    | "conflict"
    | "rival replacements"
    | "rival changes"
    | "purged and reworded"
    | "half-rotated"
    | "different fixes"
    | "unusable rule"
    | "rule without files"
    | "dropped commit"
    | "discarded"
    | "over budget";
  /** The lesson, where there is one. */
  id?: string;
  detail: string;
  /** The command that settles it. */
  command: string;
  /** The lesson that it is at odds with, and the command that keeps this one instead. */
  other?: string;
  alternative?: string;
}

export function preview(lesson: Lesson): string {
  return lessonStart(lesson, 100);
}

function trailingShellIn(lesson: Lesson): Concern[] {
  const { id, bead, content } = lesson;
  const kind = "shell residue";
  const clean = withoutTrailingShell(lesson);
  if (clean !== undefined) {
    const text = shellWord(printable(clean));
    const command = clean ? `hardwon edit ${id} -- ${text}` : `hardwon forget ${id}`;
    return [{ kind, id, detail: `ends in: ${excerpt(content.slice(clean.length), 80)}`, command }];
  }
  if (bead === cleanBead(lesson)) return [];
  const command = `hardwon edit ${id} --bead ${shellWord(cleanBead(lesson))}`;
  return [{ kind, id, detail: `its bead is: ${excerpt(bead, 80)}`, command }];
}

function unclearDate(id: string, place: string, ts: unknown): Concern {
  const written = excerpt(JSON.stringify(ts), 40);
  const guess = isoDay(unlessFuture(Date.parse(`${ts} UTC`) / 1000) || nowInSeconds());
  const problem = toSeconds(ts) ? "lies in the future" : "has no single reading";
  const detail = `${place}: ts ${written} ${problem}. Check the day in this command`;
  return { kind: "unclear date", id, detail, command: `hardwon edit ${id} --date ${guess}` };
}

function conflictIn({ problem }: StoreLine, place: string): Concern {
  const file = place.replace(/:\d+$/, "");
  return problem
    ? {
      kind: "conflict",
      detail: `${file} has ${problem}. Keep the lines of both sides`,
      command: "jj resolve",
    }
    : {
      kind: "conflict",
      detail:
        `two branches changed the lesson in ${file}. Keep the side that is right, and delete the markers`,
      command: `git log -p -- ${shellWord(`*/memory/${file}`)}`,
    };
}

export function concernsInLayout(store: Store, live: Map<string, Lesson>): Concern[] {
  const orphans = [...orphanedCopies(store)].flatMap((id) => live.get(id) ?? []);
  return [
    ...orphans.map((lesson): Concern => ({
      kind: "half-rotated",
      id: lesson.id,
      detail: `left ${ACTIVE} during a rotation, and its copy in the archive is still in use: ${
        preview(lesson)
      }`,
      command: `hardwon forget ${lesson.id}`,
      alternative: `hardwon restore ${lesson.id}`,
    })),
    ...listLessonFiles(store).strays.map((name): Concern => ({
      kind: "unreadable line",
      detail: `${name} is a link or a folder, and is not read. Put a plain file in its place`,
      command: `ls -l ${shellWord(join(store.folder, name))}`,
    })),
  ];
}

/** What is wrong with a line of the store, by itself. */
export function concernsInLine(
  line: StoreLine,
  place: string,
  retirement: Retirement | undefined,
): Concern[] {
  const { lesson, parsed, problem } = line;

  if (marksConflict(line)) return [conflictIn(line, place)];
  if (problem) {
    return [{
      kind: "unreadable line",
      detail: `${place}: ${problem}`,
      command: "hardwon tidy --set-aside",
    }];
  }
  if (!lesson || parsed.kind !== "object") return [];
  const { id } = lesson;
  if (isPurged(retirement)) {
    return [{ kind: "purged text", id, detail: `is back in ${place}`, command: "hardwon tidy" }];
  }
  if (hasSecret(lesson)) {
    return [{
      kind: "secret",
      id,
      detail: preview(lesson),
      command: `hardwon forget --purge ${id}`,
    }];
  }
  if (line.isRecord || isRetired(retirement)) return [];
  const { ts } = withKnownNames(parsed.object);
  return [...trailingShellIn(lesson), ...ts && lesson.ts === 0 ? [unclearDate(id, place, ts)] : []];
}

/** The lessons that this clone wrote, and that reach no teammate as things are. */
export function concernsInJournal(store: Store): Concern[] {
  const concern = (kind: Concern["kind"], why: string) => (lesson: Lesson): Concern => ({
    kind,
    id: lesson.id,
    detail: `${why}: ${preview(lesson)}. Unless you forget it`,
    command: `hardwon restore ${lesson.id}`,
  });
  return [
    ...discardedEntries(store).flatMap((entry) => lessonOfEntry(entry) ?? [])
      .map(concern("discarded", "was never committed, and is recalled on this machine alone")),
    ...droppedWithCommits(store).map(
      concern("dropped commit", "was only in a commit that no branch has"),
    ),
  ];
}

/** What is wrong between the lessons and the project, and among the lessons. */
export function concernsInLessons(store: Store, lessons: Lesson[]): Concern[] {
  const concerns: Concern[] = [];
  const deleted = deletedFiles(store, store.scope === "personal" ? [] : lessons);
  for (const lesson of lessons.filter(({ id }) => deleted.has(id))) {
    const { id } = lesson;
    const gone = excerpt(deleted.get(id)?.join(", ") ?? "", 80);
    concerns.push({
      kind: "deleted file",
      id,
      detail: `${gone} is gone: ${preview(lesson)}`,
      command: `hardwon forget ${id}`,
    });
  }
  const rivals = rivalsAmong(lessons);
  for (const { older, newer } of rivals) {
    const [own, other] = [older, newer].map((lesson) => lessonStart(lesson, 300));
    concerns.push({
      kind: "different fixes",
      id: older.id,
      detail: `"${own}" and the newer ${newer.id} "${other}" quote one error. Keep one`,
      command: settlingCommand(older.id, newer.id),
      other: newer.id,
      alternative: settlingCommand(newer.id, older.id),
    });
  }
  for (const { earlier, later } of nearDuplicates(lessons)) {
    const detail = `says nearly the same as the later ${later.id}: ${preview(earlier)}`;
    concerns.push({
      kind: "near-duplicate",
      id: earlier.id,
      detail,
      command: `hardwon forget ${earlier.id}`,
      other: later.id,
    });
  }
  return concerns;
}

export function concernsInRules(store: Store): Concern[] {
  return readRuledLessons(store).flatMap(({ lesson: { id }, rules }) =>
    rules.flatMap((rule): Concern[] => {
      const command = `hardwon rules ${id} --off ${
        describeRule({ on: rule.on, pattern: rule.pattern, level: "remind" })
      }`;
      const problem = ruleProblem(rule) ?? whyIdle(rule);
      if (problem) {
        return [{
          kind: "unusable rule",
          id,
          detail: `does not hold as written, since ${problem}`,
          command,
        }];
      }
      const gone = store.scope === "personal" ? [] : globsWithoutFiles(store, [rule]);
      const detail = `has a rule on ${excerpt(gone.join(", "), 100)}, which matches no file`;
      return gone.length > 0 ? [{ kind: "rule without files", id, detail, command }] : [];
    })
  );
}

export function alwaysOverBudget(store: Store): Concern[] {
  return (alwaysLessons(store)).beyond.map((lesson) => ({
    kind: "over budget",
    id: lesson.id,
    detail: `does not fit the ${ALWAYS_BUDGET} characters that --always lessons share: ` +
      lessonStart(lesson),
    command: `hardwon rules ${lesson.id} --off --always`,
  }));
}
