/** The rules that a call may meet, found without a parser. Nearly every call has none, and ends here. */

import { homedir } from "node:os";
import type { FileChange } from "../agents/event.ts";
import { type Project, projectAfterMove } from "../project/project.ts";
import type { HookContext } from "../session/hook.ts";
import { once } from "../support/once.ts";
import { resolve } from "../support/paths.ts";
import { placesOf, textsAround } from "./changes.ts";
import { mayHold } from "./content_pattern.ts";
import { rulesIn, ruleStores } from "./load.ts";
import { mayMeetCommand, mayMeetPath, mayWrite, unquoted } from "./quick.ts";
import { filterRules, type Rule, type RuledLesson } from "./rule.ts";

/** Where a call happens. */
export interface CallSite {
  project: Project;
  cwd: string;
  /** The rules that hold in a checkout. */
  rulesOf(project: Project): RuledLesson[];
}

export function callSiteOf({ event, project, settings }: HookContext): CallSite {
  return {
    project,
    cwd: event.cwd,
    rulesOf: (checkout) => rulesIn(ruleStores(settings, checkout, "stopCalls")),
  };
}

const MAX_PLACES = 12;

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

/** The site with only the rules that a line may meet, and those of all the checkouts that the line names. */
export function likelyForLine(
  site: CallSite,
  line: string,
): { site: CallSite; likely: RuledLesson[] } {
  const bare = unquoted(line);
  const writes = mayWrite(bare);
  const rulesOf = (project: Project): RuledLesson[] =>
    filterRules(site.rulesOf(project), (rule) => mayMeetCommand(rule, bare, writes));
  return {
    site: { ...site, rulesOf },
    likely: checkoutsNamed(site, line, writes).flatMap(rulesOf),
  };
}

/** A change to a file, as one checkout sees it, with the rules of that checkout that it may meet. */
export interface LikelyChange {
  project: Project;
  path: string;
  texts(): { before: string; after: string };
  likely: RuledLesson[];
}

export function likelyForChanges(
  { project: usual, cwd, rulesOf }: CallSite,
  changes: FileChange[],
): LikelyChange[] {
  return changes.flatMap((change) => {
    const file = resolve(cwd, change.path);
    const texts = once(() => textsAround(file, change));
    return placesOf(usual, file).map(({ project, path }) => {
      const mayMeet = (rule: Rule): boolean =>
        rule.on === "content"
          ? mayHold(change.content ?? texts().after, rule.pattern)
          : mayMeetPath(rule, path);
      return { project, path, texts, likely: filterRules(rulesOf(project), mayMeet) };
    });
  }).filter(({ likely }) => likely.length > 0);
}

export function mayMeetRule(ctx: HookContext<"beforeCall">): boolean {
  const { event: { command, changes }, settings } = ctx;
  if (!settings.personalRules.stopCalls) return false;
  const site = callSiteOf(ctx);
  return (command === undefined
    ? likelyForChanges(site, changes)
    : likelyForLine(site, command).likely).length > 0;
}
