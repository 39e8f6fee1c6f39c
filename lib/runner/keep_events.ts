import { UNLOGGED } from "../history/events.ts";
import { addToHistory } from "../history/file.ts";
import { redact } from "../secrets/redact.ts";
import { excerpt, head } from "../support/text.ts";
import type { Run } from "./run_jobs.ts";

/** Adds what a process did to the project's history. */
export function keepEvents({ events, project, session }: Run): void {
  addToHistory(
    project,
    events.map(({ hook, happened }) => ({
      ...happened.kind === "fault"
        ? { ...happened, cause: excerpt(redact(happened.cause), 500) }
        : happened,
      time: Date.now() / 1000,
      session: head(session, 200),
      ...UNLOGGED.includes(happened.kind) ? {} : { hook, project },
    })),
  );
}
