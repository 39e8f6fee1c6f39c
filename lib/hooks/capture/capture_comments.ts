import type { Reply } from "../../agents/event.ts";
import { trackerAt } from "../../beads/bd.ts";
import { storedComments } from "../../beads/stored_comments.ts";
import { parseLessons } from "../../lesson/prefixes.ts";
import { projectAfterMove } from "../../project/project.ts";
import { loadSettings } from "../../project/settings.ts";
import { messageOf } from "../../support/errors.ts";
import { nowInSeconds } from "../../support/time.ts";
import type { Call, HookCall } from "../call.ts";
import { failureNotice } from "../notices.ts";
import { storeCaptured } from "./store_captured.ts";

const RECOVERY = "import beads";

/** The call as it would be in the project that a comment went to. */
async function callIn(folder: string, call: Call): Promise<Call> {
  const project = folder === call.event.cwd ? call.project : projectAfterMove(call.project, folder);
  if (project.root === call.project.root) return call;
  return { ...call, project, settings: (await loadSettings(project.root)).settings };
}

/** Stores the lessons in the comments that bd took from this command. */
export async function captureComments(call: HookCall<"command">): Promise<Reply> {
  const { event, settings, log } = call;
  try {
    const { comments, doubts } = await storedComments(
      event.run,
      trackerAt(event.cwd, settings.bdTimeoutMs),
    );
    const ts = nowInSeconds();
    const notices: (string | undefined)[] = [];
    for (const [folder, group] of Map.groupBy(comments, ({ folder }) => folder)) {
      const drafts = group.flatMap(({ bead, text }) =>
        parseLessons(text).map((entry) => ({ ...entry, bead, ts }))
      );
      notices.push(await storeCaptured(await callIn(folder, call), drafts, folder));
    }
    for (const doubt of doubts) log("fault", `could not read a comment back: ${doubt}`);
    const [doubt] = doubts;
    const warning = doubt && failureNotice("a lesson may not have been stored", doubt, RECOVERY);
    return { notice: [...notices, warning].filter(Boolean).join(" ") };
  } catch (error) {
    log("fault", `a lesson was not stored: ${messageOf(error)}`);
    return {
      notice: failureNotice("a lesson is in bd but was not stored", messageOf(error), RECOVERY),
    };
  }
}
