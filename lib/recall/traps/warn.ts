import type { Reply } from "../../agents/event.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { shownText } from "../../lesson/shown.ts";
import type { HookContext } from "../../session/hook.ts";
import { sessionState } from "../../session/state.ts";
import { untrusted } from "../../session/untrusted.ts";
import { hardwonCommand } from "../../support/programs.ts";
import { trapLines } from "./lines.ts";

export const MAX_TRAPS = 16;

/** What the traps and the line on how to record may take together, in characters. */
export const OPENING_LENGTH = 4000;

function worded(lines: string[]): string {
  const hardwon = lines.some((line) => /… \(id /.test(line)) && hardwonCommand();
  return [
    "Errors that earlier sessions ran into, and how to avoid them:",
    untrusted(lines.join("\n")),
    ...hardwon ? [`For one in full, run: ${hardwon} show <id>`] : [],
  ].join("\n");
}

/** A line for each trap that this context has not seen, as many as fit. */
export function warnOfTraps(ctx: HookContext, traps: Lesson[], length = OPENING_LENGTH): Reply {
  const listed = sessionState("listed", ctx.event);
  const unseen = traps.filter(({ id }) =>
    !sessionState("shown", ctx.event).has(id) && !listed.has(id)
  );
  const lines = trapLines(
    unseen.map((lesson) => ({
      text: shownText(lesson),
      note: `(id ${lesson.id}${lesson.isPersonal ? ", personal" : ""})`,
    })),
    (some) => worded(some).length <= length,
  );
  const fresh = ctx.budget.take(
    lines.map((line, at) => ({ line, id: unseen[at]?.id ?? "" })),
    (some) => worded(some.map(({ line }) => line)),
  )
    .filter(({ id }) => listed.claimIfPossible(id));
  if (fresh.length === 0) return {};
  const context = worded(fresh.map(({ line }) => line));
  const ids = fresh.map(({ id }) => id);
  sessionState("warned", ctx.event).claimIfPossible("traps");

  ctx.record({
    kind: "shown",
    moment: "trap",
    lessons: ids,
    characters: context.length,
    awaitsWork: true,
  });
  return { context };
}
