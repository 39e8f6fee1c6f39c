import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { unlessMissing } from "../../support/errors.ts";
import { join } from "../../support/paths.ts";
import { cacheFolder, nudgeFolder, PRIVATE_FILE, stateFolder } from "../../support/user_folders.ts";

export const DAY_MS = 86_400_000;
export const KEPT_DAYS = 30;

function daysUntouched(path: string): number {
  return (Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0)) / DAY_MS;
}

/** How many more files this run may remove. The next run goes on with the rest. */
let allowance = 20;

/** Once a day, removes the sessions' state and the indexes that have long been unchanged. */
export function pruneState(): void {
  const stamp = join(stateFolder(), "pruned");
  if (allowance === 0 || daysUntouched(stamp) < 1) return;
  const own = ["sessions", "checkpoints"].map((name) => join(stateFolder(), name));
  for (const folder of [...own, nudgeFolder(), cacheFolder()]) {
    for (const name of unlessMissing(() => readdirSync(folder)) ?? []) {
      const path = join(folder, name);
      if (daysUntouched(path) <= KEPT_DAYS) continue;
      rmSync(path, { recursive: true, force: true });
      if (--allowance === 0) return;
    }
  }
  writeFileSync(stamp, new Date().toISOString(), PRIVATE_FILE);
}
