/** The rules that a tool call meets. Each thing that it does is judged by the checkout that it happens in. */

import { statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import type { FileChange } from "../agents/event.ts";
import { filesOfDefaultBranch } from "../project/base_commit.ts";
import { currentBranch } from "../project/git.ts";
import { pathInProject, type Project, projectAfterMove } from "../project/project.ts";
import { mayHold } from "../rules/content.ts";
import type { Hit } from "../rules/match.ts";
import { mayMeetCommand, mayMeetPath, mayWrite, unquoted } from "../rules/quick.ts";
import { narrowed, type RuledLesson } from "../rules/rule.ts";
import { readText } from "../support/files.ts";
import { realPath } from "../support/paths.ts";

export interface CallSite {
  project: Project;
  cwd: string;
  /** The rules that hold in a checkout. */
  rulesOf(project: Project): Promise<RuledLesson[]>;
}

const MAX_FILE_BYTES = 8 * 1024 * 1024;
const MAX_PLACES = 12;

export function once<T>(compute: () => T): () => T {
  let known: [T] | undefined;
  return () => (known ??= [compute()])[0];
}

export function textOfFile(path: string): string {
  const stat = statSync(path, { throwIfNoEntry: false });
  return stat?.isFile() && stat.size <= MAX_FILE_BYTES ? readText(path) ?? "" : "";
}

/** An edit is applied to its file, since a word may begin outside of it. Failing that, its own texts stand in. */
function textsAround(
  path: string,
  { content, replacements = [] }: FileChange,
): { before: string; after: string } {
  let before = textOfFile(path);
  let after = content ?? before;
  for (const { from, to, isEverywhere } of replacements) {
    if (from !== "" && after.includes(from)) {
      after = after[isEverywhere ? "replaceAll" : "replace"](from, () => to);
    } else [before, after] = [`${before}\n${from}`, `${after}\n${to}`];
  }
  return { before, after };
}

/** A file goes by its own name and, through a link, by its target's. */
export function placesOf(usual: Project, file: string): { project: Project; path: string }[] {
  return [...new Set([file, realPath(file)])].flatMap((name) => {
    const project = projectAfterMove(usual, dirname(name));
    const path = pathInProject(project, name);
    return path === undefined ? [] : [{ project, path }];
  });
}

export async function hitsOfChanges(
  { project: usual, cwd, rulesOf }: CallSite,
  changes: FileChange[],
): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (const change of changes) {
    const file = resolve(cwd, change.path);
    const texts = once(() => textsAround(file, change));
    for (const { project, path } of placesOf(usual, file)) {
      const likely = narrowed(
        await rulesOf(project),
        (rule) =>
          rule.on === "content"
            ? mayHold(change.content ?? texts().after, rule.pattern)
            : mayMeetPath(rule, path),
      );
      if (likely.length === 0) continue;
      const { hitsOf } = await import("../rules/match.ts");
      hits.push(
        ...hitsOf(likely, [{
          change: { ...changeIn(project, path), texts },
          branches: () => [currentBranch(project.checkout)],
        }]),
      );
    }
  }
  return hits;
}

const MOVE = /(?:\b(?:cd|pushd)|\s-C) +(?:"([^"]+)"|'([^']+)'|([^\s;&|)]+))/g;
const PATH = /(?<=[\s>"'])[^\s"'<>;&|]*\/[^\s"'<>;&|]*/g;

/** The checkouts that a line may reach, at a glance. */
function checkoutsNamed({ project, cwd }: CallSite, line: string, writes: boolean): Project[] {
  const start = line.slice(0, 4000);
  const named = [
    ...[...start.matchAll(MOVE)].map((match) => match[1] ?? match[2] ?? match[3] ?? ""),
    ...writes ? start.match(PATH) ?? [] : [],
  ];
  const others = [...new Set(named)].filter((path) =>
    path.length < 256 && !path.startsWith("/dev/")
  ).slice(0, MAX_PLACES)
    .map((path) =>
      projectAfterMove(project, resolve(cwd, path.replace(/^(?:~|\$HOME)(?=\/)/, homedir())))
    );
  return [...new Map([project, ...others].map((each) => [each.root, each])).values()];
}

export function changeIn(
  { checkout }: Project,
  path: string,
): { path: string; existing(): string[] } {
  return { path, existing: once(() => filesOfDefaultBranch(checkout, path)) };
}

/** Nearly every line ends at the quick test, before the shell's parser is loaded. */
export async function hitsOfCommand(site: CallSite, line: string): Promise<Hit[]> {
  const bare = unquoted(line);
  const writes = mayWrite(bare);
  const likelyIn = async (project: Project): Promise<RuledLesson[]> =>
    narrowed(await site.rulesOf(project), (rule) => mayMeetCommand(rule, bare, writes));
  const likely = (await Promise.all(checkoutsNamed(site, line, writes).map(likelyIn))).flat();
  if (likely.length === 0) return [];
  return await (await import("./line_rules.ts")).hitsOfLine(
    { ...site, rulesOf: likelyIn },
    line,
    likely,
  );
}
