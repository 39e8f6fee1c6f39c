/** What `hardwon add` does. */
import { type Found, lookUpAgain } from "../recall/look_up.ts";
import type { Rule } from "../rules/rule.ts";
import { rulesInForce, withRules } from "../rules/stored.ts";
import { addLessons, type Outcome, storedAs } from "../store/add_lessons.ts";
import { cleanDraft, type Draft } from "../store/draft.ts";
import type { Rotation } from "../store/rotate.ts";
import { isOn } from "../store/rule_entries.ts";
import type { Store } from "../store/store.ts";
import { amendLesson, ruleEntriesOf, rulesOf } from "./amend.ts";
import { retireLessons } from "./forget.ts";
import { type Recorded, withRecording } from "./record.ts";

export interface AddOptions {
  /** The rules to set, given those that the lesson has or inherits. */
  rulesFrom(existing: Rule[]): Rule[];
  /** Whether any rule is named, so that none is inherited. */
  namesRules: boolean;
  /** The lesson that the new one supersedes. */
  replaced?: Found;
  /** Brings back a lesson that was retired or purged. */
  revives: boolean;
}

export interface Added extends Recorded {
  /** The rules that came from the replaced lesson. */
  inherited: Rule[];
  leftover?: string;
}

export function isRefused({ status }: Outcome): boolean {
  return status === "retired" || status === "purged";
}

export function addDrafts(
  store: Store,
  drafts: Draft[],
  rotation: Rotation,
  options: AddOptions,
): Added {
  return withRecording(store, rotation, () => {
    const replaced = options.replaced && lookUpAgain(store, options.replaced);
    const entries = !options.namesRules && replaced?.lesson
      ? ruleEntriesOf(store, replaced.lesson).filter(isOn)
      : [];
    const inherited = rulesInForce(entries);
    const rules = withRules(entries, options.rulesFrom(inherited), true);
    const ruleField = rules.length > 0 ? { rules } : {};
    const clean = drafts.map((draft) =>
      cleanDraft({ ...draft, fields: { ...draft.fields, ...ruleField } }, store.checkout)
    );
    const { outcomes } = addLessons(store, clean, options.revives ? "all" : "none");
    for (const outcome of outcomes.filter(({ status }) => status === "duplicate")) {
      const fields = outcome.draft.fields.redact === false ? { redact: false } : undefined;
      if (rules.length > 0 || fields) {
        const stored = storedAs(store, outcome);
        const turnOn = [
          ...inherited,
          ...options.rulesFrom([...rulesOf(store, stored), ...inherited]),
        ];
        amendLesson(store, stored, { turnOn, fields });
      }
    }
    const successor = outcomes.find((outcome) =>
      !isRefused(outcome) && outcome.id !== replaced?.id
    );
    const leftover = replaced && successor &&
      retireLessons(store, [{ ...replaced, replacedBy: successor.id }]);
    return { outcomes, inherited, leftover };
  });
}
