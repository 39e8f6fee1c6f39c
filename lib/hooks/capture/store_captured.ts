import { describeWriteNotes, trackingAdvice } from "../../memory/write.ts";
import type { Draft } from "../../store/draft.ts";
import { oneLine } from "../../support/text.ts";
import type { HookContext } from "../hook.ts";
import { isNews } from "../session_state.ts";

const NAMED_LESSONS = 5;

/** Stores lessons that an agent has logged. Returns what the user should hear, if anything. */
export async function storeCaptured(
  { project, settings, log }: HookContext,
  drafts: Draft[],
  beadsAt = project.root,
): Promise<string | undefined> {
  if (drafts.length === 0 || settings.disabledHooks.includes("memory-capture")) return undefined;
  const { mustStayPrivate, recordLessons } = await import("../../memory/record.ts");
  const { noteLessons, withErrors } = await import("../../memory/link.ts");
  const fields = mustStayPrivate(project, beadsAt) ? { private: true } : {};
  const { outcomes, rotationError, isRotationWaiting, notes } = recordLessons(
    project,
    await withErrors(project.root, drafts.map((draft) => ({ ...draft, fields }))),
    settings,
  );
  if (rotationError) log("fault", rotationError);
  const added = outcomes.filter(({ status }) => status === "added");
  noteLessons(project.root, added);
  for (const { id, draft } of added) {
    const changes = `${draft.redacted ? ", redacted" : ""}${draft.cut ? ", cut" : ""}`;
    log("captured", `${id} (${draft.type}) from ${draft.fields.bead}${changes}`);
  }
  const changed = added.filter(({ draft }) => draft.redacted || draft.cut).slice(0, NAMED_LESSONS)
    .map(({ id, draft }) =>
      draft.redacted ? `a secret was redacted from lesson ${id}` : `lesson ${id} was cut at 16 KB`
    );
  const track = isRotationWaiting && isNews(`rotation ${project.root}`) &&
    trackingAdvice(project);
  const said = [
    ...changed.length > 0 ? [`${changed.join("; ")}. bd still holds the original.`] : [],
    ...describeWriteNotes(notes).map(oneLine),
    ...fields.private && added.length > 0 && isNews(`private ${project.root}`)
      ? [
        "these beads are private, so their lessons are recalled for you alone. To share one, give its text to: hardwon add",
      ]
      : [],
    ...track ? [`the store rotates once git tracks its archive. Run: ${track}`] : [],
  ];
  return said.length > 0 ? `hardwon: ${said.join(" ")}` : undefined;
}
