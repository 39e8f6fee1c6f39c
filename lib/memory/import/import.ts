import type { Lesson } from "../../lesson/lesson.ts";
import type { Project } from "../../project/project.ts";
import { readStore } from "../../store/contents.ts";
import { storeOf } from "../../store/files.ts";
import { restore, retire } from "../../store/retire.ts";
import type { Rotation } from "../../store/rotate.ts";
import { standingsOf } from "../../store/standings.ts";
import { asObject, asString, parseJson } from "../../support/json.ts";
import { nowInSeconds } from "../../support/time.ts";
import { amendLesson, rulesOf } from "../amend.ts";
import { type Recorded, recordLessons } from "../record.ts";
import type { Skip } from "./importer.ts";
import { importerFor } from "./sources.ts";

export interface Imported extends Recorded {
  skipped: Skip[];
  /** The lessons that their document no longer has. */
  outdated: Lesson[];
}

function documentOf({ json }: Lesson): string {
  return asString(asObject(parseJson(json)).document);
}

export async function importLessons(
  project: Project,
  source: string,
  rotation: Rotation,
  options: { isDryRun: boolean; progress(activity: string): (share: number) => void },
): Promise<Imported> {
  const { isDryRun, progress } = options;
  const read = importerFor(source, project);
  const { drafts, skipped, documents } = await read({
    project,
    now: nowInSeconds(),
    onProgress: progress("reading"),
  });
  drafts.sort((a, b) => a.ts - b.ts);
  const recorded = await recordLessons(project, drafts, rotation, {
    isDryRun,
    onProgress: progress("checking for secrets"),
  });
  if (!documents) return { ...recorded, skipped, outdated: [] };

  const store = storeOf(project.root);
  const standings = standingsOf(store);
  for (const outcome of recorded.outcomes) {
    // A document can go back to what it said before. What a person retired stays so.
    if (outcome.status !== "retired" || !standings.get(outcome.id)?.isOutdated) continue;
    if (!isDryRun) restore(store, outcome.id);
    outcome.status = "added";
  }
  const { lessons } = readStore(store);
  const current = new Set(recorded.outcomes.map(({ id }) => id));
  const wereRead = new Set(documents);
  const outdated = lessons.filter((lesson) =>
    !current.has(lesson.id) && wereRead.has(documentOf(lesson))
  );
  const successors = Map.groupBy(recorded.outcomes, ({ draft }) => draft.fields.document);
  const retirements = (isDryRun ? [] : outdated).map((lesson) => {
    const [only, ...more] = successors.get(documentOf(lesson)) ?? [];
    const successor = more.length === 0 ? lessons.find(({ id }) => id === only?.id) : undefined;
    const rules = successor ? rulesOf(project, lesson) : [];
    if (successor && rules.length > 0) amendLesson(project, successor, { turnOn: rules });
    return { id: lesson.id, lesson, replacedBy: successor?.id, isOutdated: true };
  });
  retire(store, retirements);
  return { ...recorded, skipped, outdated };
}
