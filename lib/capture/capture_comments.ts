import type { Reply } from "../agent/event.ts";
import type { Call, HookCall } from "../agent/hook_call.ts";
import { failureNotice } from "../agent/notices.ts";
import { trackerAt } from "../beads/bd.ts";
import { storedComments } from "../beads/stored_comments.ts";
import type { Draft } from "../knowledge/draft.ts";
import { parseLessons } from "../knowledge/prefixes.ts";
import { storeOf } from "../knowledge/store_files.ts";
import { messageOf } from "../support/errors.ts";
import { nowInSeconds } from "../support/time.ts";

const RECOVERY = "import beads";

/** Returns what the user should hear, if anything. */
async function store(
  { project, settings, log }: Call,
  drafts: Draft[],
): Promise<string | undefined> {
  const { cleanDrafts } = await import("../knowledge/draft.ts");
  const { addLessons } = await import("../knowledge/add_lessons.ts");
  const clean = await cleanDrafts(drafts, project.checkout);
  const { outcomes, rotationFault } = addLessons(storeOf(project.root), clean, settings);
  if (rotationFault) log("fault", rotationFault);
  const added = outcomes.filter(({ status }) => status === "added");
  for (const { id, draft } of added) {
    const changes = `${draft.redacted ? ", redacted" : ""}${draft.cut ? ", cut" : ""}`;
    log("captured", `${id} (${draft.type}) from ${draft.fields.bead}${changes}`);
  }
  const changed = added.filter(({ draft }) => draft.redacted || draft.cut).slice(0, 5)
    .map(({ id, draft }) =>
      draft.redacted ? `a secret was redacted from lesson ${id}` : `lesson ${id} was cut at 16 KB`
    );
  return changed.length > 0
    ? `hardwon: ${changed.join("; ")}. bd still holds the original.`
    : undefined;
}

/** Stores the lessons in the comments that bd took from this command. */
export async function captureComments(call: HookCall<"shell">): Promise<Reply> {
  const { event, settings, log } = call;
  try {
    const { comments, doubts } = await storedComments(
      event.run,
      trackerAt(event.cwd, settings.bdTimeoutMs),
    );
    const ts = nowInSeconds();
    const drafts = comments.flatMap(({ bead, text }) =>
      parseLessons(text).map((entry) => ({ ...entry, bead, ts }))
    );
    const notice = drafts.length > 0 ? await store(call, drafts) : undefined;
    for (const doubt of doubts) log("fault", `could not read a comment back: ${doubt}`);
    const [doubt] = doubts;
    const warning = doubt && failureNotice("a lesson may not have been stored", doubt, RECOVERY);
    return { notice: [notice, warning].filter(Boolean).join(" ") };
  } catch (error) {
    log("fault", `a lesson was not stored: ${messageOf(error)}`);
    return {
      notice: failureNotice("a lesson is in bd but was not stored", messageOf(error), RECOVERY),
    };
  }
}
