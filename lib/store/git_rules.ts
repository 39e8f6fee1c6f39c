import { appendFileSync, existsSync } from "node:fs";
import process from "node:process";
import { askGit, ignoringRuleOf, isIgnored, listPaths } from "../project/git.ts";
import { readText } from "../support/files.ts";
import { dirname, join, relative, withoutLinks } from "../support/paths.ts";
import { findProgram } from "../support/programs.ts";
import { shellWord } from "../support/text.ts";
import { ACTIVE, CHECKPOINT, LAVRA_INDEX, LESSON_FILES, LOCK } from "./files.ts";
import { repositoryOf, type Store } from "./store.ts";

const RULES: [file: string, lines: string[]][] = [
  // The last line keeps core.autocrlf from changing the files' bytes.
  [".gitattributes", [
    ...LESSON_FILES.map((name) => `memory/${name} merge=union`),
    "memory/knowledge*.jsonl text=auto eol=lf",
  ]],
  [".gitignore", [`memory/${CHECKPOINT}`, `memory/${LOCK}*`, `memory/${LAVRA_INDEX}*`]],
];

function missingLines(path: string, wanted: string[]): string[] {
  const existing = (readText(path) ?? "").split("\n").map((line) =>
    line.trim().replace(/\s+/g, " ")
  );
  return wanted.filter((line) => !existing.includes(line));
}

/** The merge and ignore lines that the files beside the store lack. */
export function missingGitRules(store: Store): { path: string; lines: string[] }[] {
  return RULES.map(([file, wanted]) => {
    const path = withoutLinks(store.root, join(dirname(store.folder), file));
    return { path, lines: missingLines(path, wanted) };
  }).filter(({ lines }) => lines.length > 0);
}

export function appendMissingLines(path: string, wanted: string[]): void {
  const text = readText(path) ?? "";
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const gap = text === "" || text.endsWith("\n") ? "" : end;
  const lines = missingLines(path, wanted);
  if (lines.length > 0) appendFileSync(path, gap + lines.join(end) + end);
}

export function addGitRules(store: Store): void {
  for (const { path, lines } of missingGitRules(store)) appendMissingLines(path, lines);
}

export function hideFromGit(store: Store): void {
  const rule = "# Private, as the beads are. Remove the next line to share the lessons.\n*\n";
  appendFileSync(withoutLinks(store.root, join(dirname(store.folder), ".gitignore")), rule);
}

/** The file and line of the rule by which git ignores the store, if it does. */
export function ignoringRule(store: Store): string | undefined {
  const [, source, line] = /^(.*?):(\d+):/.exec(ignoringRuleOf(join(store.folder, ACTIVE))) ?? [];
  return source && `line ${line} of ${source}`;
}

/** Where git tracks the active file, those beside it that `git commit -a` would leave behind. */
export function untrackedParts(store: Store): string[] | undefined {
  if (!repositoryOf(store) || !findProgram("git")) return [];
  const tracked = listPaths(store.folder, "ls-files", ["--cached", ...LESSON_FILES]);
  return tracked &&
    (tracked.includes(ACTIVE) ? LESSON_FILES.filter((name) => !tracked.includes(name)) : []);
}

/** The command that makes git track all of a store of which it tracks a part. */
export function commandToTrack(store: Store): string | undefined {
  const paths = (untrackedParts(store) ?? []).map((name) => join(store.folder, name));
  if (paths.length === 0) return undefined;
  const typed = (path: string): string => shellWord(relative(process.cwd(), path));
  const missing = paths.filter((path) => !existsSync(path));
  const isForced = askGit(store.root, ["check-ignore", ...paths]);
  const rules = RULES.map(([file]) => join(dirname(store.folder), file)).filter((path) =>
    !isForced && existsSync(path) && !isIgnored(path)
  );
  const add = `git add ${isForced ? "-f " : ""}${[...paths, ...rules].map(typed).join(" ")}`;
  return missing.length > 0 ? `touch ${missing.map(typed).join(" ")} && ${add}` : add;
}
