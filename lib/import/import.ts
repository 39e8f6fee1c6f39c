import { lessonId } from "../lesson/identity.ts";
import { hasLessons } from "../project/project.ts";
import { ruledIn } from "../rules/stored.ts";
import { redact, redactWithin } from "../secrets/redact.ts";
import { addLessons, type Outcome, planAddition, storedAs } from "../store/add_lessons.ts";
import { foldRules, localFiles, readStore } from "../store/contents.ts";
import { type CleanDraft, cleanDraft } from "../store/draft.ts";
import type { Contents } from "../store/fold.ts";
import { restore } from "../store/retire.ts";
import { isRetired } from "../store/retirements.ts";
import type { Rotation } from "../store/rotate.ts";
import type { Store } from "../store/store.ts";
import { asObject, asString, type JsonObject } from "../support/json.ts";
import { nowInSeconds } from "../support/time.ts";
import { amendLesson, rulesOf } from "../write/amend.ts";
import { retireLessons } from "../write/forget.ts";
import { type Recorded, withRecording } from "../write/record.ts";
import { follow, type Following } from "./follow.ts";
import type { Importer, Skip } from "./importer.ts";
import { type DocumentLesson, reconcile, type Reconciliation } from "./reconcile.ts";

export interface Imported extends Recorded, Pick<Reconciliation, "outdated" | "ruled"> {
  skipped: Skip[];
  leftover?: string;
  /** What was taken over from another store, besides new lessons. */
  following?: Following;
}

type Incoming = CleanDraft & DocumentLesson;

/** What importing would do, by what the store holds now. */
function plan(
  store: Store,
  candidates: Incoming[],
  documents: string[],
): Reconciliation & { wanted: Incoming[]; returning: Set<string> } {
  const contents = readStore(store);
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
  // A document can go back to what it said before. What a person retired stays so.
  const returning = wanted.filter(({ id }) =>
    contents.retirements.get(id)?.isOutdated && isRetired(contents.retirements.get(id))
  );
  return { ...result, wanted, returning: new Set(returning.map(({ id }) => id)) };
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
    if (outcome) {
      amendLesson(store, storedAs(store, outcome), { turnOn: rulesOf(store, lesson) });
    }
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
  source: Contents,
  candidates: Incoming[],
  isDryRun: boolean,
): Omit<Imported, "notes"> {
  const following = follow(readStore(store), source);
  const rulesFor = ({ original }: CleanDraft): JsonObject => {
    const rules = following.rules.get(lessonId(original));
    return rules ? asObject(redactWithin({ rules })) : {};
  };
  const wanted = candidates.filter(({ original }) => !following.overruled.has(lessonId(original)))
    .map((candidate) => ({
      ...candidate,
      fields: { ...candidate.fields, ...rulesFor(candidate) },
    }));
  if (!isDryRun) following.returning.forEach((id) => restore(store, id, true));
  const outcomes = (isDryRun ? planAddition : addLessons)(store, wanted).outcomes;
  for (
    const outcome of isDryRun
      ? []
      : outcomes.filter(({ id, status }) => status === "duplicate" && following.rules.has(id))
  ) {
    amendLesson(store, storedAs(store, outcome), { fields: rulesFor(outcome.draft) });
  }
  return {
    outcomes: outcomes.map((outcome) =>
      following.returning.has(outcome.id) ? { ...outcome, status: "added" } : outcome
    ),
    skipped: [...following.overruled].map(() => ({ why: "changed or retired here" })),
    outdated: [],
    ruled: [],
    following,
    leftover: isDryRun ? undefined : retireLessons(
      store,
      following.retired.map((retiree) => ({
        ...retiree,
        reason: retiree.reason && redact(retiree.reason),
      })),
    ),
  };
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
  const { drafts, skipped, documents = [], store: source } = await read({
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
    if (!isDryRun) planned.returning.forEach((id) => restore(store, id, true));
    const outcomes = (isDryRun ? planAddition : addLessons)(store, wanted).outcomes
      .map((outcome): Outcome =>
        planned.returning.delete(outcome.id) ? { ...outcome, status: "added" } : outcome
      );
    const refused = Array.from(
      { length: candidates.length - wanted.length },
      () => ({ why: "retired here" }),
    );
    const leftover = isDryRun ? undefined : retireOutdated(store, planned, outcomes);
    return { ...planned, outcomes, skipped: [...refused, ...skipped], leftover };
  };
  const changesNothing = isDryRun || (candidates.length === 0 && !hasLessons(store.root));
  return changesNothing ? { ...change(), notes: {} } : withRecording(store, rotation, change);
}
