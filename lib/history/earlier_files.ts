/** Takes into the history, once, what earlier releases kept beside it. */

import { existsSync, renameSync, rmSync } from "node:fs";
import { privateName } from "../project/past_folders.ts";
import { readText } from "../support/files.ts";
import { asString, isObject, type JsonObject, parseJson } from "../support/json.ts";
import { join } from "../support/paths.ts";
import { stateFolder } from "../support/user_folders.ts";
import { addToHistory } from "./file.ts";

/** The file is renamed first, so that two commands cannot both take it in. */
function takeIn(path: string, add: (rows: JsonObject[]) => void): void {
  const claimed = `${path}.taken`;
  try {
    if (!existsSync(claimed)) renameSync(path, claimed);
    add((readText(claimed) ?? "").split("\n").map(parseJson).filter(isObject));
    rmSync(claimed);
  } catch { /* There is no such file, or a sandbox closes the folder. */ }
}

function addLog(rows: JsonObject[]): void {
  for (const [project, own] of Map.groupBy(rows, ({ project }) => asString(project))) {
    addToHistory(
      project,
      own.map(({ time, kind, hook, session, detail }) => ({
        kind: "logged",
        label: asString(kind),
        // 0.3.0 logged words of the prompt after the id, and those are dropped.
        detail: asString(detail).replace(/(?<=^(?:prompt|subagent): .*) on: .*/, ""),
        time: Date.parse(asString(time)) / 1000 || 0,
        session: asString(session),
        hook: asString(hook),
        project,
      })),
    );
  }
}

/** Sums the counts file of 0.2.0, in which each row is an increment. */
function addCounts(root: string, rows: JsonObject[]): void {
  const counts: Record<string, number> = {};
  for (const [name, count] of rows.flatMap((row) => Object.entries(row))) {
    if (typeof count === "number") counts[name] = (counts[name] ?? 0) + count;
  }
  addToHistory(root, [{ kind: "counted", counts, time: 0, session: "" }]);
}

export function migrateEarlierFiles(root?: string): void {
  for (const name of ["activity.1.jsonl", "activity.jsonl"]) {
    takeIn(join(stateFolder(), name), addLog);
  }
  if (root) {
    takeIn(
      join(stateFolder(), "counts", `${privateName(root)}.jsonl`),
      (rows) => addCounts(root, rows),
    );
  }
}
