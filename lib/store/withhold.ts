/** Text that no commit has must not reach a tracked file by being retired: it may be a secret that was just taken out. */

import { nowInSeconds } from "../support/time.ts";
import { committedIds } from "./commits.ts";
import { isPrivateStore } from "./git_rules.ts";
import { isRetired, readRecordOfLine, retirementLine, withoutText } from "./retirements.ts";
import { repositoryOf, type Store } from "./store.ts";

/** The records as the files get them. The journal keeps the whole ones, so `restore` still works here. */
export function withholdUncommitted(store: Store, lines: Buffer[]): Buffer[] {
  const records = lines.map(readRecordOfLine);
  const lessons = records.filter(isRetired).flatMap((record) => record?.lesson ?? []);
  if (lessons.length === 0 || !repositoryOf(store) || isPrivateStore(store)) return lines;
  const committed = committedIds(store, lessons);
  return lines.map((line, at) => {
    const record = records[at];
    return record?.lesson && isRetired(record) && !committed.has(record.id)
      ? retirementLine(withoutText(record), nowInSeconds())
      : line;
  });
}
