import { join } from "node:path";
import { sharedRoot } from "../project/checkouts.ts";
import { readText } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { asObject, parseJson } from "../support/json.ts";
import { stateFolder } from "../support/user_folders.ts";
import type { Counts } from "./stats.ts";

/** The counts, with those added that release 0.2.0 kept. Each of its lines holds additions, with no time. */
export function withUndatedCounts(root: string, counts: Counts): Counts {
  const total = { ...counts };
  const text = readText(join(stateFolder(), "counts", `${fingerprint(sharedRoot(root))}.jsonl`));
  for (const line of text?.split("\n") ?? []) {
    for (const [name, count] of Object.entries(asObject(parseJson(line)))) {
      if (typeof count === "number") total[name] = (total[name] ?? 0) + count;
    }
  }
  return total;
}
