import type { Draft } from "../../store/draft.ts";
import { oneLine } from "../../support/text.ts";
import { describeWriteNotes, trackingAdvice } from "../../write/change.ts";
import { fault, type HookContext } from "../hook.ts";
import { isFirstTime } from "../session_state.ts";

const NAMED_LESSONS = 5;

/** Stores lessons that an agent has logged. Returns what the user should hear, if anything. */
export async function storeCaptured(
  { name, event, project, settings, record }: HookContext,
  drafts: Draft[],
  beadsAt = project.root,
): Promise<string | undefined> {
  if (drafts.length === 0 || settings.disabledHooks.includes("memory-capture")) return undefined;
  const { mustStayPrivate, recordLessons } = await import("../../write/record.ts");
  const { noteLessons, withErrors } = await import("../../write/link.ts");
  const fields = mustStayPrivate(project, beadsAt) ? { private: true } : {};
  const { outcomes, rotationError, isRotationWaiting, notes } = recordLessons(
    project,
    withErrors(project.root, drafts.map((draft) => ({ ...draft, fields }))),
    settings,
  );
  if (rotationError) record(fault(rotationError));
  const added = outcomes.filter(({ status }) => status === "added");
  noteLessons(project.root, added, { hook: name, session: event.sessionId });
  const changed = added.filter(({ draft }) => draft.redacted || draft.cut).slice(0, NAMED_LESSONS)
    .map(({ id, draft }) =>
      draft.redacted ? `a secret was redacted from lesson ${id}` : `lesson ${id} was cut at 16 KB`
    );
  const track = isRotationWaiting && isFirstTime(`rotation ${project.root}`) &&
    trackingAdvice(project);
  const said = [
    ...changed.length > 0 ? [`${changed.join("; ")}. bd still holds the original.`] : [],
    ...describeWriteNotes(notes).map(oneLine),
    ...fields.private && added.length > 0 && isFirstTime(`private ${project.root}`)
      ? [
        "these beads are private, so their lessons are recalled for you alone. To share one, give its text to: hardwon add",
      ]
      : [],
    ...track ? [`the store rotates once git tracks its archive. Run: ${track}`] : [],
  ];
  return said.length > 0 ? `hardwon: ${said.join(" ")}` : undefined;
}
