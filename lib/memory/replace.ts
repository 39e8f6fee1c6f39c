import { type Lesson, withKnownNames } from "../lesson/lesson.ts";
import type { Entry } from "../lesson/prefixes.ts";
import { withRules } from "../lesson/rules.ts";
import { tagsFor } from "../lesson/tags.ts";
import type { Project } from "../project/project.ts";
import type { Retirement } from "../store/retire.ts";
import type { Rotation } from "../store/rotate.ts";
import { asObject, parseJson } from "../support/json.ts";
import { amendLesson } from "./amend.ts";
import { retireLessons } from "./forget.ts";
import { lookUpLive } from "./look_up.ts";
import { type Recorded, recordLessons } from "./record.ts";
import { ruledLessons } from "./rules.ts";

export interface Rewording extends Entry {
  old: Lesson;
  ts: number;
  bead: string;
}

/** What follows from the text, and so is made anew. */
const DERIVED = ["key", "type", "content", "tags", "ts", "bead", "rules", "document"];

/** Stores each new text with its lesson's rules and other fields, and retires the old one. */
export async function replaceLessons(
  project: Project,
  rewordings: Rewording[],
  rotation: Rotation,
): Promise<Recorded & { leftover?: string }> {
  const ruled = new Map(
    (await ruledLessons(project)).map(({ lesson, rules }) => [lesson.id, rules]),
  );
  const drafts = rewordings.map(({ old, ...draft }) => {
    const stored = Object.entries(withKnownNames(asObject(parseJson(old.json))));
    const derived = tagsFor(old.type, old.content);
    const rules = withRules([], ruled.get(old.id) ?? [], true);
    const files = old.files.filter((file) =>
      !old.content.includes(file) || draft.content.includes(file)
    );
    const kept = Object.fromEntries(stored.filter(([name]) => !DERIVED.includes(name)));
    return {
      ...draft,
      tags: old.tags.filter((tag) => !derived.includes(tag)),
      fields: {
        ...kept,
        files: files.length > 0 ? files : undefined,
        ...rules.length > 0 ? { rules } : {},
      },
    };
  });
  const recorded = await recordLessons(project, drafts, rotation, { revives: true });
  const retirements: Retirement[] = [];
  for (const [at, { id, status }] of recorded.outcomes.entries()) {
    const old = rewordings[at]?.old;
    if (!old || old.id === id) continue;
    const rules = ruled.get(old.id);
    if (rules && status === "duplicate") {
      amendLesson(project, (await lookUpLive(project, id)).lesson, { turnOn: rules });
    }
    retirements.push({ id: old.id, lesson: old, replacedBy: id });
  }
  return { ...recorded, leftover: retireLessons(project, retirements) };
}
