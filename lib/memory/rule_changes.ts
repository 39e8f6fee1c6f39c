import { resolve } from "node:path";
import { flagOf } from "../command/call.ts";
import { readCommands } from "../command/read.ts";
import { type Project, projectAfterMove, storesFor } from "../project/project.ts";
import { ruleChangeOf } from "../rules/own_commands.ts";
import { isFirm, type Rule, type RuledLesson, ruleKey } from "../rules/rule.ts";
import { ruleEntries, rulesInForce } from "../rules/stored.ts";
import { redact } from "../secrets/redact.ts";
import { excerpt, shellWord } from "../support/text.ts";
import { lookUp } from "./look_up.ts";
import { rulesIn } from "./rules.ts";

/** A `hardwon` command that makes, changes or retires a rule. */
export interface RuleCommand {
  text: string;
  /** It concerns an `ask` or a `deny` rule. */
  isFirm: boolean;
}

async function rulesOfId(
  project: Project,
  id: string | undefined,
  live: RuledLesson[],
): Promise<Rule[]> {
  const own = live.filter(({ lesson }) =>
    id === undefined || lesson.id.startsWith(id.trim().toLowerCase())
  );
  if (own.length > 0 || id === undefined) return own.flatMap(({ rules }) => rules);
  const retired = await lookUp(project, id).catch(() => undefined);
  return retired?.lesson && (retired.isRetired || retired.lesson.isUnshared)
    ? rulesInForce(ruleEntries(retired.lesson))
    : [];
}

export async function ruleCommandsIn(
  usual: Project,
  cwd: string,
  line: string,
): Promise<RuleCommand[]> {
  const found: RuleCommand[] = [];
  for (const invocation of readCommands(line) ?? []) {
    const change = ruleChangeOf(invocation);
    if (!change) continue;
    const project = projectAfterMove(usual, resolve(cwd, ...invocation.moves));
    const live = await rulesIn(storesFor(project));
    const ofIds = (await Promise.all(
      change.ids.slice(0, 50).map((id) => rulesOfId(project, id, live)),
    )).flat();
    // The text of a lesson that is stored already changes that lesson's rules.
    const isReset = flagOf(invocation, "--level", "--in", "--unless", "--branch") &&
      live.some(({ rules }) =>
        rules.some((rule) => isFirm(rule) && change.keys.includes(ruleKey(rule)))
      );
    if (ofIds.length + change.keys.length === 0 && !change.setsFirmLevel) continue;
    found.push({
      text: excerpt(
        redact(invocation.words.map(({ written }) => shellWord(excerpt(written, 70))).join(" ")),
        300,
      ),
      isFirm: change.setsFirmLevel || Boolean(isReset) || ofIds.some(isFirm),
    });
  }
  return found;
}
