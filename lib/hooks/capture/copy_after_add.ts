import { copyLessonsSince } from "../../memory/safety.ts";
import { earliestStart } from "../../support/time.ts";
import type { HookCall } from "../call.ts";

/** A sandbox may keep `hardwon add` from the safety copy, but a hook runs outside it. */
export async function copyAfterAdd({ event, project }: HookCall<"command">): Promise<void> {
  await copyLessonsSince(project, earliestStart(event.run.durationMs));
}
