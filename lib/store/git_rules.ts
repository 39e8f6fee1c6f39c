import { appendFileSync, existsSync } from "node:fs";
import process from "node:process";
import { askGit, listPaths } from "../project/git.ts";
import { type IgnoreRule, ignoreRuleFor, isIgnored } from "../project/ignoring.ts";
import { hasFilePerLesson, LESSON_FOLDER, nextLessonPath } from "../project/project.ts";
import { readText } from "../support/files.ts";
import { dirname, join, relative, withoutLinks } from "../support/paths.ts";
import { findProgram } from "../support/programs.ts";
import { shellWord } from "../support/text.ts";
import { ACTIVE, CHECKPOINT, KNOWLEDGE_FILES, LAVRA_INDEX, LOCK } from "./files.ts";
import { repositoryOf, type Store } from "./store.ts";

const RULE_FILES = [".gitattributes", ".gitignore"] as const;

/** `eol=lf` keeps core.autocrlf from changing the files' bytes. */
function wantedRules(store: Store): Record<typeof RULE_FILES[number], string[]> {
  return {
    ".gitattributes": [
      ...KNOWLEDGE_FILES.map((name) => `memory/${name} merge=union`),
      "memory/knowledge*.jsonl text=auto eol=lf",
      // A union would let a forget lose against an edit in silence, and a rule above may ask for one.
      ...hasFilePerLesson(store.folder)
        ? [`memory/${LESSON_FOLDER}/*.jsonl text=auto eol=lf merge=text`]
        : [],
    ],
    ".gitignore": [`memory/${CHECKPOINT}`, `memory/${LOCK}*`, `memory/${LAVRA_INDEX}*`],
  };
}

function rulePath(store: Store, file: string): string {
  return withoutLinks(store.root, join(dirname(store.folder), file));
}

function missingLines(path: string, wanted: string[]): string[] {
  const existing = (readText(path) ?? "").split("\n").map((line) =>
    line.trim().replace(/\s+/g, " ")
  );
  return wanted.filter((line) => !existing.includes(line));
}

/** The merge and ignore lines that the files beside the store lack. */
export function missingGitRules(store: Store): { path: string; lines: string[] }[] {
  return Object.entries(wantedRules(store)).map(([file, wanted]) => {
    const path = rulePath(store, file);
    return { path, lines: missingLines(path, wanted) };
  }).filter(({ lines }) => lines.length > 0);
}

function appendMissingLines(path: string, wanted: string[]): void {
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
  appendFileSync(rulePath(store, ".gitignore"), rule);
}

/** The rule by which git would ignore the next lesson, if any. */
export function ruleHidingStore(store: Store): IgnoreRule | undefined {
  return ignoreRuleFor(nextLessonPath(store.folder));
}

/** Git ignores the store, and tracks none of it. */
export function isPrivateStore(store: Store): boolean {
  return ruleHidingStore(store) !== undefined &&
    listPaths(store.folder, "ls-files", ["--cached", "."])?.length === 0;
}

/** Excepts the lessons' files from a rule on all JSONL files, which was not written with them in mind. */
export function exceptFromGeneralRule(store: Store): IgnoreRule | undefined {
  const rule = ruleHidingStore(store);
  if (!rule || !/^(?:\*\*\/)?\*\.json[l*]$/.test(rule.pattern)) return undefined;
  appendMissingLines(rulePath(store, ".gitignore"), [`!memory/${LESSON_FOLDER}/*.jsonl`]);
  return rule;
}

/** The lessons' files that are new, changed or ignored. Undefined where git gives no answer. */
export function uncommittedFiles({ folder }: Store): string[] | undefined {
  const args = ["--porcelain", "--untracked-files=all", "--ignored", "--no-renames", LESSON_FOLDER];
  return listPaths(folder, "status", args)?.filter((row) => /\.jsonl$/i.test(row));
}

/** Where git tracks the active file, those beside it that `git commit -a` would leave behind. */
export function untrackedParts(store: Store): string[] | undefined {
  if (!repositoryOf(store) || !findProgram("git") || hasFilePerLesson(store.folder)) return [];
  const tracked = listPaths(store.folder, "ls-files", ["--cached", ...KNOWLEDGE_FILES]);
  return tracked &&
    (tracked.includes(ACTIVE) ? KNOWLEDGE_FILES.filter((name) => !tracked.includes(name)) : []);
}

/** The command that makes git track all of a store of which it tracks a part. */
export function commandToTrack(store: Store): string | undefined {
  const paths = (untrackedParts(store) ?? []).map((name) => join(store.folder, name));
  if (paths.length === 0) return undefined;
  const typed = (path: string): string => shellWord(relative(process.cwd(), path));
  const missing = paths.filter((path) => !existsSync(path));
  const isForced = askGit(store.root, ["check-ignore", ...paths]);
  const rules = RULE_FILES.map((file) => rulePath(store, file)).filter((path) =>
    !isForced && existsSync(path) && !isIgnored(path)
  );
  const add = `git add ${isForced ? "-f " : ""}${[...paths, ...rules].map(typed).join(" ")}`;
  return missing.length > 0 ? `touch ${missing.map(typed).join(" ")} && ${add}` : add;
}
