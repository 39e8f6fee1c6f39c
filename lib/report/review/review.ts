import { hasSecret } from "../../lesson/shown.ts";
import { cleanBead, withoutTrailingShell } from "../../lesson/trailing_shell.ts";
import { linesAsSaved, readStore, retirementsOf } from "../../store/contents.ts";
import { storeSize } from "../../store/files.ts";
import { fold } from "../../store/fold.ts";
import { countRepairs, RepairFinder } from "../../store/repairs.ts";
import type { Store } from "../../store/store.ts";
import { distinctBy, sum } from "../../support/lists.ts";
import { join } from "../../support/paths.ts";
import type { Rewording } from "../../write/replace.ts";
import {
  alwaysOverBudget,
  type Concern,
  concernsInJournal,
  concernsInLayout,
  concernsInLessons,
  concernsInLine,
  concernsInRules,
} from "./concerns.ts";
import { RaceFinder } from "./races.ts";

export interface Review {
  concerns: Concern[];
  lessonCount: number;
  isUntidy: boolean;
}

/** Goes through the store line by line, and keeps only each lesson's text, so that a large one fits. */
function reviewStore(store: Store, onProgress: (share: number) => void): Review {
  const retirements = retirementsOf(store);
  const races = new RaceFinder(retirements);
  const size = storeSize(store);
  const concerns: Concern[] = [];
  const repairs = new RepairFinder(retirements);
  let done = 0;
  const inspected = linesAsSaved(store).map((line) => {
    onProgress((done += line.bytes.length) / size);
    const file = store.scope === "personal" ? join(store.folder, line.file) : line.file;
    concerns.push(
      ...concernsInLine(line, `${file}:${line.number}`, retirements.get(line.lesson?.id ?? "")),
    );
    repairs.keptOf(line);
    races.see(line);
    return line;
  });
  const { lessons } = fold(inspected, (lesson) => ({ ...lesson, json: "", key: "" }));
  const all = [
    ...races.found(lessons),
    ...concerns,
    ...concernsInLayout(store, lessons),
    ...concernsInLessons(store, [...lessons.values()]),

    ...concernsInJournal(store),
    ...concernsInRules(store),
    ...alwaysOverBudget(store),
  ];
  const subjectOf = ({ kind, id, other, detail, command }: Concern): string =>
    other
      ? [id, other].sort().join()
      : `${kind} ${id ?? detail} ${kind === "rival changes" && command}`;
  return {
    concerns: distinctBy(all, subjectOf),
    lessonCount: lessons.size,
    isUntidy: repairs.found().some((file) => countRepairs(file) > 0),
  };
}

/** For each lesson that ends in shell text, its own words. One with a secret is left for a purge. */
export function withShellTrimmed(store: Store): Rewording[] {
  return [...readStore(store).lessons.values()].flatMap((old) => {
    const content = withoutTrailingShell(old);
    return content && !hasSecret(old)
      ? [{ old, content, type: old.type, ts: old.ts, bead: cleanBead(old) }]
      : [];
  });
}

export function reviewStores(
  stores: Store[],
  onProgress: (share: number) => void,
): Review {
  const reviews = stores.map((store) => reviewStore(store, onProgress));
  return {
    concerns: reviews.flatMap(({ concerns }) => concerns),
    lessonCount: sum(reviews.map(({ lessonCount }) => lessonCount)),
    isUntidy: reviews.some(({ isUntidy }) => isUntidy),
  };
}
