/** Whether a shell line may meet a rule at all. */

import { homedir } from "node:os";
import { type Project, projectAfterMove } from "../project/project.ts";
import { resolve } from "../support/paths.ts";
import type { CallSite } from "./changes.ts";
import type { RuleHit } from "./match.ts";
import { mayMeetCommand, mayWrite, unquoted } from "./quick.ts";
import { narrowed, type RuledLesson } from "./rule.ts";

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

/** Nearly every line ends at the quick test, before the shell's parser is loaded. */
export async function hitsOfCommand(site: CallSite, line: string): Promise<RuleHit[]> {
  const bare = unquoted(line);
  const writes = mayWrite(bare);
  const likelyIn = async (project: Project): Promise<RuledLesson[]> =>
    narrowed(await site.rulesOf(project), (rule) => mayMeetCommand(rule, bare, writes));
  const likely = (await Promise.all(checkoutsNamed(site, line, writes).map(likelyIn))).flat();
  if (likely.length === 0) return [];
  return await (await import("./shell_line.ts")).hitsOfLine(
    { ...site, rulesOf: likelyIn },
    line,
    likely,
  );
}
