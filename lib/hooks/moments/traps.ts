import type { Reply } from "../../agents/event.ts";
import { shownText } from "../../lesson/shown.ts";
import type { Lesson } from "../../lesson/lesson.ts";
import { hardwonCommand } from "../../support/programs.ts";
import { trapLine } from "../../wording/trap_line.ts";
import type { HookContext } from "../hook.ts";
import { untrusted } from "../render.ts";
import { sessionState } from "../session_state.ts";

export const MAX_TRAPS = 8;

/** A short line for each trap that this context lacks. */
export function warnOfTraps(ctx: HookContext, traps: Lesson[]): Reply {
  const listed = sessionState("listed", ctx.event);
  const lineOf = (lesson: Lesson): string =>
    `- ${trapLine(shownText(lesson))} (id ${lesson.id}${lesson.isPersonal ? ", personal" : ""})`;
  const unseen = traps.filter(({ id }) =>
    !sessionState("shown", ctx.event).has(id) && !listed.has(id)
  );
  const fresh = ctx.room.take(unseen, (some) => some.map(lineOf).join("\n")).filter(({ id }) =>
    listed.claimIfPossible(id)
  );
  if (fresh.length === 0) return {};
  const lines = fresh.map(lineOf);
  const hardwon = lines.some((line) => line.includes("…")) && hardwonCommand();
  const context = [
    "Errors that earlier sessions ran into, and how to avoid them:",
    untrusted(lines.join("\n")),
    ...hardwon ? [`For one in full, run: ${hardwon} show <id>`] : [],
  ].join("\n");
  const ids = fresh.map(({ id }) => id);
  ctx.log("recalled", `traps: ${ids.join(" ")}`);
  ctx.record({ kind: "shown", moment: "trap", lessons: ids, characters: context.length });
  return { context };
}
