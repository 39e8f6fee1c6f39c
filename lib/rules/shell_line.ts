/** What a shell line does in each checkout, and the rules that it meets there. */

import { existsSync } from "node:fs";
import { type Invocation, readCommands } from "../command/read.ts";
import { folderOf, isFolderKnown, writesOf } from "../command/writes.ts";
import { gitRoot } from "../project/checkouts.ts";
import { currentBranch } from "../project/git.ts";
import {
  checkoutAround,
  pathInProject,
  type Project,
  projectAfterMove,
  projectOf,
} from "../project/project.ts";
import { expandWildcards, isFolder } from "../support/files.ts";
import { once } from "../support/once.ts";
import { isInside, join, realPath, resolve } from "../support/paths.ts";
import {
  changedBranches,
  FOREIGN_HEAD,
  type Head,
  headAfter,
  headOf,
  UNKNOWN_HEAD,
} from "./branches.ts";
import { placesOf, textOfFile } from "./changes.ts";
import { type CallSite, likelyForLine } from "./likely.ts";
import { type Action, changeIn, hitsOf, type RuleHit } from "./match.ts";
import { piecesWithWords } from "./quick.ts";
import { repositoryAt } from "./repository.ts";
import { isFirm } from "./rule.ts";

/** Another repository is not this project's business, also where it has no rules of its own. */
function projectOfFolder(usual: Project, folder: string): Project {
  if (!isFolder(folder)) return usual;
  const place = realPath(folder);
  const isElsewhere = !isInside(gitRoot(usual.checkout) ?? usual.checkout, place) &&
    checkoutAround(place);
  return isElsewhere ? projectOf(place) : projectAfterMove(usual, folder);
}

const UNKNOWN_FOLDER = "";

/** The folder in which `git init` starts a repository. */
function newRepositoryOf(
  { program, subcommands, operands }: Invocation,
  folder: string,
): string | undefined {
  if (program !== "git" || subcommands[0] !== "init") return undefined;
  const target = resolve(folder, operands[0]?.written ?? ".");
  return existsSync(join(target, ".git")) ? undefined : target;
}

/** `unreadText` stands in for what the commands write, where the line could not be read whole. */
function actionsOf(
  site: CallSite,
  invocations: Invocation[],
  unreadText?: string,
): [Project, Action][] {
  const projects = new Map<string, Project>();
  const heads = new Map<string, Head>();
  return invocations.flatMap((given): [Project, Action][] => {
    const folder = folderOf(given, site.cwd);
    const here = projects.get(folder) ?? projectOfFolder(site.project, folder);
    projects.set(folder, here);
    // A folder that the line has yet to make may be a new worktree or clone.
    const isKnown = isFolderKnown(given) && isFolder(folder);
    const top = isKnown
      ? gitRoot(folder) ?? here.checkout
      : isFolderKnown(given)
      ? folder
      : UNKNOWN_FOLDER;
    const repository = repositoryAt(isKnown ? folder : site.cwd);
    const head = heads.get(top) ?? (isKnown ? headOf(repository) : UNKNOWN_HEAD);
    // Two unknown folders need not be one, so nothing is remembered of either.
    if (top !== UNKNOWN_FOLDER) heads.set(top, headAfter(given, head, repository));
    const started = top !== UNKNOWN_FOLDER && newRepositoryOf(given, folder);
    if (started) heads.set(started, FOREIGN_HEAD);
    const invocation = { ...given, moves: [site.cwd, ...given.moves] };
    const changes = writesOf(given, site.cwd, isFolder).flatMap((
      { path: pattern, isRemoval, text, replaced },
    ) =>
      expandWildcards(pattern).flatMap((file) => {
        const after = unreadText ?? text;
        const texts = after === undefined
          ? undefined
          : once(() => ({ before: replaced ?? textOfFile(file), after }));
        return placesOf(site.project, file).map((
          { project, path },
        ): [Project, Action] => [project, {
          invocation,
          change: { ...changeIn(project, path), isRemoval, texts },
          branches:
            () => [project.root === here.root ? head.current() : currentBranch(project.checkout)],
        }]);
      })
    );
    const branches = once(() => changedBranches(invocation, head, repository));
    return [[here, { invocation, folder: pathInProject(here, folder), branches }], ...changes];
  });
}

/** Of a line that is too large to read, the pieces with a firm rule's words are judged by themselves. */
export function hitsOfCommand(given: CallSite, line: string): RuleHit[] {
  const { site, likely } = likelyForLine(given, line);
  if (likely.length === 0) return [];
  const whole = readCommands(line);
  const invocations = whole ??
    piecesWithWords(line, likely.flatMap(({ rules }) => rules.filter(isFirm))).flatMap((piece) =>
      readCommands(piece) ?? []
    );
  const hits: RuleHit[] = [];
  for (
    const own of Map.groupBy(
      actionsOf(site, invocations, whole ? undefined : line),
      ([{ root }]) => root,
    ).values()
  ) {
    const [project = site.project] = own[0] ?? [];
    hits.push(...hitsOf(site.rulesOf(project), own.map(([, action]) => action)));
  }
  if (whole) return hits;
  const firm = hits.filter(({ rule }) => isFirm(rule)).map((hit): RuleHit => ({
    ...hit,
    doubt: "size",
  }));
  if (firm.length === 0) {
    throw new Error("a command was too long or too nested to check against rules");
  }
  return firm;
}
