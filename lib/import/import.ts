import { maskCheckpoints } from "../checkpoint/mask.ts";
import { lessonId } from "../lesson/identity.ts";
import { hasLessons } from "../project/project.ts";
import type { Rule } from "../rules/rule.ts";
import { ruledIn } from "../rules/stored.ts";
import { redact, redactWithin } from "../secrets/redact.ts";
import { addLessons, type Outcome, planAddition, storedAs } from "../store/add_lessons.ts";
import { foldRules, localFiles, readStore, upcomingFiles } from "../store/contents.ts";
import { type CleanDraft, cleanDraft } from "../store/draft.ts";
import type { Contents } from "../store/fold.ts";
import { lessonOfEntry, readJournal } from "../store/journal.ts";
import type { Rotation } from "../store/rotate.ts";
import { LEVELS, ruleKey } from "../store/rule_entries.ts";
import type { Store } from "../store/store.ts";
import { asObject, asString, type JsonObject } from "../support/json.ts";
import { nowInSeconds } from "../support/time.ts";
import { amendLesson, rulesOf } from "../write/amend.ts";
import { retireLessons } from "../write/forget.ts";
import { purgeLessons } from "../write/purge.ts";
import { type Recorded, withRecording } from "../write/record.ts";
import { follow, type Following } from "./follow.ts";
import type { Importer, Skip, SourceStore } from "./importer.ts";
import { type DocumentLesson, reconcile, type Reconciliation } from "./reconcile.ts";

export interface Imported extends Recorded, Pick<Reconciliation, "outdated" | "ruled"> {
  skipped: Skip[];
  leftover?: string;
  sourceNotes?: string[];
  /** What was taken over from another store, besides new lessons. */
  following?: Following;
}

type Incoming = CleanDraft & DocumentLesson;

/** The files decide, and not the journal. That only gives the texts which their records withhold. */
function contentsBefore(store: Store): Contents {
  const contents = readStore(store, upcomingFiles);
  const withheld = [...contents.retirements.values().filter(({ isWithheld }) => isWithheld)];
  const texts = new Map(
    (withheld.length > 0 ? readJournal(store) : []).flatMap((entry) => lessonOfEntry(entry) ?? [])
      .map((lesson) => [lesson.id, lesson]),
  );
  for (const retirement of withheld) retirement.lesson = texts.get(retirement.id);
  return contents;
}

/** What importing would do, by what the store holds now. */
function plan(
  store: Store,
  candidates: Incoming[],
  documents: string[],
): Reconciliation & { wanted: Incoming[] } {
  const contents = contentsBefore(store);
  const ruled = new Set(ruledIn(contents).map(({ lesson }) => lesson.id));
  const result = reconcile(candidates, documents, contents, ({ id }) => ruled.has(id));
  const holders = Map.groupBy(candidates, ({ id }) => id);
  const wanted = candidates.filter(({ id }) => !result.forgotten.has(id)).map((candidate) => {
    const others = [...new Set(holders.get(candidate.id)?.map(({ document }) => document))].filter((
      name,
    ) => name !== candidate.document);
    return others.length > 0
      ? { ...candidate, fields: { ...candidate.fields, also_in: others } }
      : candidate;
  });
  return { ...result, wanted };
}

/** Retires what the documents no longer have, and passes its rules on. */
function retireOutdated(
  store: Store,
  { outdated, moved }: Reconciliation,
  outcomes: Outcome[],
): string | undefined {
  const ruled = foldRules(localFiles(store)).rules;
  for (const { lesson, documents: [document, ...others] } of moved) {
    amendLesson(store, lesson, {
      fields: { document, also_in: others.length > 0 ? others : undefined },
    });
  }
  for (const { lesson, successor } of outdated.filter(({ lesson }) => ruled.has(lesson.id))) {
    const outcome = outcomes.find(({ id }) => id === successor);
    if (!outcome) continue;
    // Several lessons can become one, and then the firmest of a rule stays.
    const heir = storedAs(store, outcome);
    const inherited = rulesOf(store, heir);
    const isWeaker = (rule: Rule): boolean =>
      inherited.some((other) =>
        ruleKey(other) === ruleKey(rule) && LEVELS.indexOf(other.level) > LEVELS.indexOf(rule.level)
      );
    amendLesson(store, heir, { turnOn: rulesOf(store, lesson).filter((rule) => !isWeaker(rule)) });
  }
  return retireLessons(
    store,
    outdated.map(({ lesson, successor }) => ({
      id: lesson.id,
      lesson,
      replacedBy: successor,
      isOutdated: true,
    })),
  );
}

function followStore(
  store: Store,
  source: SourceStore,
  candidates: Incoming[],
  isDryRun: boolean,
): Omit<Imported, "notes"> {
  const own = contentsBefore(store);
  const following = follow(own, source);
  const fieldsFor = (id: string): JsonObject => {
    const [rules, sources] = [following.rules.get(id), following.sources.get(id)];
    return {
      ...rules && asObject(redactWithin({ rules })),
      ...sources && { imported_from: sources },
    };
  };
  const wanted = candidates.filter(({ original }) => !following.overruled.has(lessonId(original)))
    .map((candidate) => {
      const id = lessonId(candidate.original);
      // A redacted copy has another id than its source, and must not look like one that the source lacks.
      const untraceable = id === candidate.id ? {} : { imported_from: undefined };
      return { ...candidate, fields: { ...candidate.fields, ...fieldsFor(id), ...untraceable } };
    });
  const { outcomes } = (isDryRun ? planAddition : addLessons)(store, wanted, "outdated");
  const followed = {
    outcomes,
    skipped: [...following.overruled].map(() => ({ why: "changed or retired here" })),
    outdated: [],
    ruled: [],
    following,
  };
  if (isDryRun) return followed;

  for (const id of new Set([...following.rules.keys(), ...following.sources.keys()])) {
    const lesson = own.lessons.get(id);
    if (lesson) amendLesson(store, lesson, { fields: fieldsFor(id) });
  }
  const retirees = following.retired.map((retiree) => ({
    ...retiree,
    reason: retiree.reason && redact(retiree.reason),
  }));
  const leftover = retireLessons(store, retirees);
  if (following.purged.length > 0) {
    purgeLessons(store, store, following.purged);
    maskCheckpoints(store);
  }
  return { ...followed, leftover };
}

export async function importLessons(
  store: Store,
  read: Importer,
  rotation: Rotation,
  { isDryRun, progress }: {
    isDryRun: boolean;
    progress(activity: string): (share: number) => void;
  },
): Promise<Imported> {
  const { drafts, skipped, documents = [], notes, store: source } = await read({
    project: store,
    now: nowInSeconds(),
    onProgress: progress("reading"),
  });
  const onProgress = progress("checking for secrets");
  const candidates = drafts.sort((a, b) => a.ts - b.ts).map((draft, at): Incoming => {
    onProgress(at / drafts.length);
    const clean = cleanDraft(draft, store.checkout);
    return {
      ...clean,
      id: lessonId(clean),
      ownPart: draft.ownPart ?? clean.content,
      document: asString(clean.fields.document),
    };
  });
  const change = (): Omit<Imported, "notes"> => {
    if (source) {
      const followed = followStore(store, source, candidates, isDryRun);
      return { ...followed, skipped: [...followed.skipped, ...skipped] };
    }
    const planned = plan(store, documents.length > 0 ? candidates : [], documents);
    const wanted = documents.length > 0 ? planned.wanted : candidates;
    // A document can go back to what it said before. What a person retired stays so.
    const revives = documents.length > 0 ? "outdated" : "none";
    const { outcomes } = (isDryRun ? planAddition : addLessons)(store, wanted, revives);
    const refused = Array.from(
      { length: candidates.length - wanted.length },
      () => ({ why: "retired here" }),
    );
    const leftover = isDryRun ? undefined : retireOutdated(store, planned, outcomes);
    return {
      ...planned,
      outcomes,
      skipped: [...refused, ...skipped],
      leftover,
      sourceNotes: notes,
    };
  };
  const changesNothing = isDryRun || (candidates.length === 0 && !hasLessons(store.root));
  return changesNothing ? { ...change(), notes: {} } : withRecording(store, rotation, change);
}
