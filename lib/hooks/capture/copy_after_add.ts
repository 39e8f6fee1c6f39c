import { copyLessonsSince } from "../../memory/safety.ts";
import { nowInSeconds } from "../../support/time.ts";
import type { HookCall } from "../call.ts";

const UNKNOWN_DURATION_MS = 60_000;
const SLACK_SECONDS = 5;

/** A sandbox may keep `hardwon add` from the safety copy, but a hook runs outside it. */
export async function copyAfterAdd({ event, project }: HookCall<"command">): Promise<void> {
  const seconds = (event.run.durationMs ?? UNKNOWN_DURATION_MS) / 1000 + SLACK_SECONDS;
  await copyLessonsSince(project, nowInSeconds() - seconds);
}
