import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../../support/errors.ts";
import { cacheFolder, nudgeFolder, PRIVATE_FILE, stateFolder } from "../../support/user_folders.ts";

const DAY_MS = 86_400_000;
const KEPT_DAYS = 30;

function daysUntouched(path: string): number {
  return (Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0)) / DAY_MS;
}

/** At most once a day, removes the sessions' state and the indexes that have long been unchanged. */
export function pruneState(): void {
  const stamp = join(stateFolder(), "pruned");
  if (daysUntouched(stamp) < 1) return;
  writeFileSync(stamp, new Date().toISOString(), PRIVATE_FILE);
  for (
    const folder of [
      join(stateFolder(), "sessions"),
      join(stateFolder(), "checkpoints"),
      join(stateFolder(), "errors"),
      nudgeFolder(),
      cacheFolder(),
    ]
  ) {
    for (const name of unlessMissing(() => readdirSync(folder)) ?? []) {
      const path = join(folder, name);
      if (daysUntouched(path) > KEPT_DAYS) rmSync(path, { recursive: true, force: true });
    }
  }
}
