import { appendFileSync, existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { gitRoot } from "../project/checkouts.ts";
import { askGit, listPaths } from "../project/git.ts";
import { isIgnored } from "../project/ignored.ts";
import { readText } from "../support/files.ts";
import { withoutLinks } from "../support/paths.ts";
import { findProgram } from "../support/programs.ts";
import { shellWord } from "../support/text.ts";
import { ACTIVE, CHECKPOINT, LESSON_FILES, LOCK, type Store } from "./files.ts";

const RULES: [file: string, lines: string[]][] = [
  [".gitattributes", LESSON_FILES.map((name) => `memory/${name} merge=union`)],
  [".gitignore", [`memory/${CHECKPOINT}`, `memory/${LOCK}*`]],
];

export interface MissingRules {
  path: string;
  lines: string[];
  /** What the file holds now. */
  text: string;
}

/** The merge and ignore lines that the files beside the store lack. */
export function missingGitRules(store: Store): MissingRules[] {
  return RULES.map(([file, wanted]) => {
    const path = withoutLinks(store.root, join(dirname(store.folder), file));
    const text = readText(path) ?? "";
    const present = text.split("\n").map((line) => line.trim().replace(/\s+/g, " "));
    return { path, text, lines: wanted.filter((line) => !present.includes(line)) };
  }).filter(({ lines }) => lines.length > 0);
}

export function addGitRules(store: Store): void {
  for (const { path, text, lines } of missingGitRules(store)) {
    const end = text.includes("\r\n") ? "\r\n" : "\n";
    const gap = text === "" || text.endsWith("\n") ? "" : end;
    appendFileSync(path, gap + lines.join(end) + end);
  }
}

export function hideFromGit(store: Store): void {
  const rule = "# Private, as the beads are. Remove the next line to share the lessons.\n*\n";
  appendFileSync(withoutLinks(store.root, join(dirname(store.folder), ".gitignore")), rule);
}

/** The file and line of the rule by which git ignores the store, if it does. */
export async function ignoringRule(store: Store): Promise<string | undefined> {
  const file = relative(store.root, join(store.folder, ACTIVE));
  const answer = await askGit(store.root, ["check-ignore", "--verbose", file]);
  const [, source, line, pattern] = /^(.*?):(\d+):(.*)\t/.exec(answer ?? "") ?? [];
  return pattern && !pattern.startsWith("!") ? `line ${line} of ${source}` : undefined;
}

/** Where git tracks the active file, those beside it that `git commit -a` would leave behind. */
export async function untrackedParts(store: Store): Promise<string[] | undefined> {
  if (!gitRoot(store.root) || !findProgram("git")) return [];
  const tracked = await listPaths(store.folder, "ls-files", ["--cached", ...LESSON_FILES]);
  return tracked &&
    (tracked.includes(ACTIVE) ? LESSON_FILES.filter((name) => !tracked.includes(name)) : []);
}

/** The command that makes git track all of a store of which it tracks a part. */
export async function commandToTrack(store: Store): Promise<string | undefined> {
  const paths = (await untrackedParts(store) ?? []).map((name) => join(store.folder, name));
  if (paths.length === 0) return undefined;
  const typed = (path: string): string => shellWord(relative(process.cwd(), path));
  const missing = paths.filter((path) => !existsSync(path));
  const isForced = await askGit(store.root, ["check-ignore", ...paths]);
  const rules = RULES.map(([file]) => join(dirname(store.folder), file)).filter((path) =>
    !isForced && existsSync(path) && !isIgnored(path)
  );
  const add = `git add ${isForced ? "-f " : ""}${[...paths, ...rules].map(typed).join(" ")}`;
  return missing.length > 0 ? `touch ${missing.map(typed).join(" ")} && ${add}` : add;
}
