import { type Lesson, storedFields } from "../lesson/lesson.ts";
import type { Entry } from "../lesson/prefixes.ts";
import { tagsFor } from "../lesson/tags.ts";
import { lookUpAgain, requireLive } from "../recall/look_up.ts";
import { rulesInForce } from "../rules/stored.ts";
import { addLessons, storedAs } from "../store/add_lessons.ts";
import { foldRules, localFiles } from "../store/contents.ts";
import { cleanDraft, type Draft } from "../store/draft.ts";
import type { Rotation } from "../store/rotate.ts";
import type { RuleEntry } from "../store/rule_entries.ts";
import type { Store } from "../store/store.ts";
import type { JsonObject } from "../support/json.ts";
import { amendLesson } from "./amend.ts";
import { retireLessons } from "./forget.ts";
import { type Recorded, withRecording } from "./record.ts";

export interface Rewording extends Entry {
  old: Lesson;
  ts: number;
  bead: string;
  /** Fields to store besides those that are kept. */
  fields?: JsonObject;
}

/** What follows from the text, and so is made anew. */
const DERIVED = [
  "key",
  "type",
  "content",
  "tags",
  "ts",
  "bead",
  "rules",
  "document",
  "also_in",
  "imported_from",
  "verbatim",
  "redact",
  "rewritten",
  "rotating",
];

function toDraft({ old, fields, ...draft }: Rewording, rules: RuleEntry[]): Draft {
  const derived = tagsFor(old.type, old.content);
  const files = old.files.filter((file) =>
    !old.content.includes(file) || draft.content.includes(file)
  );
  const kept = Object.entries(storedFields(old)).filter(([name]) => !DERIVED.includes(name));
  return {
    ...draft,
    tags: old.tags.filter((tag) => !derived.includes(tag)),
    fields: {
      ...Object.fromEntries(kept),
      files: files.length > 0 ? files : undefined,
      ...rules.length > 0 ? { rules } : {},
      ...fields,
    },
  };
}

/** Stores each new text with its lesson's rules and other fields, and retires the old one. */
export function replaceLessons(
  store: Store,
  wanted: Rewording[],
  rotation: Rotation,
): Recorded & { leftover?: string } {
  return withRecording(store, rotation, () => {
    const ruled = foldRules(localFiles(store)).rules;
    const rewordings = wanted.map(({ old, ...rewording }) => ({
      ...rewording,
      old: requireLive(lookUpAgain(store, { id: old.id, lesson: old, isRetired: false })).lesson,
      rules: ruled.get(old.id) ?? [],
    }));
    const drafts = rewordings.map(({ rules, ...rewording }) =>
      cleanDraft(toDraft(rewording, rules), store.checkout)
    );
    const { outcomes } = addLessons(store, drafts, "all");
    const retirements = outcomes.flatMap((outcome, at) => {
      const { old, rules = [] } = rewordings[at] ?? {};
      if (!old || old.id === outcome.id) return [];
      if (outcome.status === "duplicate" && rules.length > 0) {
        amendLesson(store, storedAs(store, outcome), { turnOn: rulesInForce(rules) });
      }
      return { id: old.id, lesson: old, replacedBy: outcome.id };
    });
    return { outcomes, leftover: retireLessons(store, retirements) };
  });
}
