import type { Reply } from "../agents/event.ts";
import { fault, type HookContext } from "../session/hook.ts";
import { isFirstTime } from "../session/state.ts";
import type { Draft } from "../store/draft.ts";
import { storeOf } from "../store/store.ts";
import { oneLine, plural } from "../support/text.ts";
import { describeNewFiles, describeWriteNotes, trackingAdvice } from "../write/change.ts";
import { noteLessons, withErrors } from "../write/link.ts";
import { mustStayPrivate, recordLessons } from "../write/record.ts";

const NAMED_LESSONS = 5;

/** Stores lessons that an agent has logged. The model hears of a new file too, since it may be the one who commits. */
export function storeCaptured(
  { name, event, project, settings, record }: HookContext,
  drafts: Draft[],
  beadsAt = project.root,
): Reply {
  if (drafts.length === 0 || settings.disabledHooks.includes("memory-capture")) return {};
  const fields = mustStayPrivate(storeOf(project), beadsAt) ? { private: true } : {};
  const { outcomes, rotationError, isRotationWaiting, notes } = recordLessons(
    storeOf(project),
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
    trackingAdvice(storeOf(project));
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
  const [newFiles] = describeNewFiles(notes);
  return {
    notice: said.length > 0 ? `hardwon: ${said.join(" ")}` : undefined,
    context: newFiles && `hardwon stored ${plural(added.length, "lesson")}. ${newFiles}`,
  };
}
