import type { Reply } from "../../agents/event.ts";
import { trackerAt } from "../../beads/bd.ts";
import { storedComments } from "../../beads/stored_comments.ts";
import { parseLessons } from "../../lesson/prefixes.ts";
import type { NewLesson } from "../../memory/record.ts";
import { describeReturned } from "../../memory/safety.ts";
import { projectAfterMove } from "../../project/project.ts";
import { loadSettings } from "../../project/settings.ts";
import { messageOf } from "../../support/errors.ts";
import { oneLine } from "../../support/text.ts";
import { nowInSeconds } from "../../support/time.ts";
import type { Call, HookCall } from "../call.ts";
import { failureNotice } from "../notices.ts";

const RECOVERY = "import beads";

/** Returns what the user should hear, if anything. */
async function store(
  { project, settings, log }: Call,
  drafts: NewLesson[],
): Promise<string | undefined> {
  const { recordLessons } = await import("../../memory/record.ts");
  const { outcomes, rotationFault, returned } = await recordLessons(project, drafts, settings);
  if (rotationFault) log("fault", rotationFault);
  const added = outcomes.filter(({ status }) => status === "added");
  if (added.length > 0) (await import("../../memory/past_errors.ts")).noteAnswer(project);
  for (const { id, draft } of added) {
    const changes = `${draft.redacted ? ", redacted" : ""}${draft.cut ? ", cut" : ""}`;
    log("captured", `${id} (${draft.type}) from ${draft.fields.bead}${changes}`);
  }
  const changed = added.filter(({ draft }) => draft.redacted || draft.cut).slice(0, 5)
    .map(({ id, draft }) =>
      draft.redacted ? `a secret was redacted from lesson ${id}` : `lesson ${id} was cut at 16 KB`
    );
  const said = [
    ...changed.length > 0 ? [`${changed.join("; ")}. bd still holds the original.`] : [],
    ...describeReturned(returned).map(oneLine),
  ];
  return said.length > 0 ? `hardwon: ${said.join(" ")}` : undefined;
}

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
      const target = await callIn(folder, call);
      if (drafts.length === 0 || target.settings.disabledHooks.includes("memory-capture")) continue;
      notices.push(await store(target, drafts));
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
