import { isAbsolute } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { HOOK_NAMES } from "../../project/catalogue.ts";
import { projectSettingsPath } from "../../project/settings.ts";
import { pathIn } from "../../store/files.ts";
import { storeOf } from "../../store/store.ts";
import { asString, asStrings } from "../../support/json.ts";
import { parseObject } from "../../support/jsonc.ts";
import type { FileEdit } from "./file_edits.ts";
import { hookEntries, type HookEntry } from "./hook_entries.ts";
import { setValue } from "./json_edit.ts";
import { pluginHookFiles, readExactly, settingsFiles, settingsIn } from "./settings_files.ts";

/** The hook that installs Lavra's others again, and copies recall.sh over ours. */
export const REINSTALLER = "check-memory";

/** What Lavra's memory-capture.sh really does, whatever its docs say. */
export const LAVRA_ROTATION = { rotateAbove: 5000, rotateOldest: 2500 };

const ORIGINAL_RECALL = "recall.lavra.sh";

const RECALL_SHIM = `#!/bin/sh
# Written by \`hardwon install --replace-lavra\`, for Lavra's skills, which call this script.
if hardwon=$(PATH="$PATH:$HOME/.local/bin"; command -v hardwon); then
  exec "$hardwon" recall "$@"
fi
exec bash "$(dirname "$0")/${ORIGINAL_RECALL}" "$@"
`;

/** The name of the Lavra hook that an entry runs, without `.sh`. */
export function lavraHookIn({ entry }: HookEntry): string | undefined {
  const line = [asString(entry.command), ...asStrings(entry.args)].join(" ");
  return [...HOOK_NAMES, REINSTALLER].find((name) =>
    new RegExp(`(?:^|[/\\s"'])${name}\\.sh\\b`).test(line)
  );
}

export interface LavraHooks {
  /** The file that registers them, or the plugin's name where its folder is unknown. */
  path: string;
  isPlugin: boolean;
  names: string[];
}

/** Where Lavra's hooks are registered for this project. */
export function findLavraHooks(agent: Agent, root: string): LavraHooks[] {
  const namesIn = (path: string): string[] =>
    isAbsolute(path)
      ? hookEntries(JSON.stringify(settingsIn(agent, path))).flatMap((entry) =>
        lavraHookIn(entry) ?? []
      )
      : ["its hooks"];
  const files = new Set(settingsFiles(agent, root).map(({ path }) => path));
  return [...files, ...new Set(pluginHookFiles(agent, root, "lavra"))]
    .map((path) => ({ path, isPlugin: !files.has(path), names: namesIn(path) }))
    .filter(({ names }) => names.length > 0);
}

export function recallScript(root: string): string {
  return pathIn(storeOf({ root, checkout: root }), "recall.sh");
}

function isShim(text: string): boolean {
  return text.includes(ORIGINAL_RECALL);
}

/** Whether recall.sh was replaced once, and is Lavra's again. */
export function isShimUndone(root: string): boolean {
  return readExactly(pathIn(storeOf({ root, checkout: root }), ORIGINAL_RECALL)) !== undefined &&
    !isShim(readExactly(recallScript(root)) ?? "");
}

/** Points the project's recall.sh at us, with the original beside it as the fallback. */
export function shimChanges(root: string): FileEdit[] {
  const path = recallScript(root);
  const original = readExactly(path);
  if (original === undefined || isShim(original)) return [];
  const copy = pathIn(storeOf({ root, checkout: root }), ORIGINAL_RECALL);
  return [
    {
      path: copy,
      kind: "script",
      from: readExactly(copy),
      to: original,
      summary: ["+ Lavra's recall.sh, as the fallback"],
    },
    { path, kind: "script", from: original, to: RECALL_SHIM, summary: ["~ calls hardwon recall"] },
  ];
}

export function rotationChange(root: string): FileEdit {
  const path = projectSettingsPath(root);
  const from = readExactly(path);
  const settings = parseObject(from ?? "", true);
  const wanted = Object.entries(LAVRA_ROTATION).filter(([name, value]) => settings[name] !== value);
  return {
    path,
    kind: "rotation",
    from,
    to: wanted.reduce((text, [name, value]) => setValue(text, [name], value), from ?? ""),
    summary: wanted.map(([name, value]) => `+ ${name}: ${value}, as in Lavra`),
  };
}
