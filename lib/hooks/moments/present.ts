import type { Reply } from "../../agents/event.ts";
import { lessonCounts } from "../../memory/counts.ts";
import type { Recollection, Room } from "../../memory/recall.ts";
import { type Moment, MOMENTS } from "../../project/catalogue.ts";
import type { Call } from "../call.ts";
import { isFirstDelivery, marks } from "../marks.ts";

/** The list at the start is easily overlooked, so a failure brings its lessons again. */
export function roomAt(moment: Moment, { event }: Call): Room {
  const shown = marks("shown", event);
  const listed = marks("listed", event);
  return {
    slots: MOMENTS[moment].slots,
    wasShown: (id) => shown.has(id) || (moment !== "failure" && listed.has(id)),
  };
}

const LOGGED_WORDS = 8;

/** Drops the lessons that this context has seen, logs the rest, and words them for the model. */
export async function present(
  call: Call,
  moment: Moment,
  found: Recollection[],
): Promise<Reply> {
  const seen = marks(moment === "session" ? "listed" : "shown", call.event);
  const fresh = found.filter(({ lesson }) =>
    !marks("shown", call.event).has(lesson.id) && seen.claimIfPossible(lesson.id)
  );
  if (fresh.length === 0) return {};

  const ids = fresh.map(({ lesson }) => lesson.id);
  const words = [...new Set(fresh.flatMap(({ words }) => words))].slice(0, LOGGED_WORDS);
  call.log("recalled", `${moment}: ${ids.join(" ")} on: ${words.join(" ") || "(most recent)"}`);
  const { lessonNotice, renderLessons } = await import("../render.ts");
  const { heading, length, isInterruption } = MOMENTS[moment];
  const lessons = fresh.map(({ lesson }) => lesson);
  const title = words.length > 0
    ? `Lessons from this project that ${heading}`
    : "The newest lessons from this project";
  const context = `${title}:\n${renderLessons(fresh, length)}`;
  call.count({
    [`recalled:${moment}`]: fresh.length,
    characters: context.length,
    ...lessonCounts(lessons),
  });
  for (const { id, content } of moment === "session" ? lessons : []) {
    if (content.length <= length) seen.claimIfPossible(`${id}-whole`);
  }
  return { context, notice: isInterruption ? lessonNotice(call, "recalled", lessons) : undefined };
}

/** As `present`, in the middle of work. The subject tells two events from two deliveries of one. */
export async function interrupt(
  call: Call,
  moment: Moment,
  subject: string,
  found: Recollection[],
): Promise<Reply> {
  // A hook that is registered twice would otherwise go on to the next best lessons.
  const isDue = found.length > 0 &&
    isFirstDelivery(call.event, `${moment} ${subject.slice(0, 500)}`);
  return isDue ? await present(call, moment, found) : {};
}
