import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { flagOf } from "../command/call.ts";
import { type Invocation, readCommands } from "../command/read.ts";
import { follow } from "../import/follow.ts";
import { readKnowledgeFile, storeFolderAt } from "../import/knowledge_file.ts";
import { type Project, projectAfterMove } from "../project/project.ts";
import { lookUp } from "../recall/look_up.ts";
import { rulesIn } from "../rules/load.ts";
import { isFirm, type Rule, type RuledLesson } from "../rules/rule.ts";
import { rulesInForce } from "../rules/stored.ts";
import { redact } from "../secrets/redact.ts";
import { readStore, upcomingFiles } from "../store/contents.ts";
import { ruleEntries, ruleKey } from "../store/rule_entries.ts";
import { storeOf, storesFor } from "../store/store.ts";
import { attempt } from "../support/errors.ts";
import { resolve } from "../support/paths.ts";
import { excerpt, shellWord } from "../support/text.ts";
import { ruleChangeOf } from "./rule_change.ts";

/** A `hardwon` command that makes, changes or retires a rule. */
export interface RuleCommand {
  text: string;
  /** It concerns an `ask` or a `deny` rule. */
  isFirm: boolean;
}

function rulesOfId(
  project: Project,
  id: string | undefined,
  live: RuledLesson[],
): Rule[] {
  const own = live.filter(({ lesson }) =>
    id === undefined || lesson.id.startsWith(id.trim().toLowerCase())
  );
  if (own.length > 0 || id === undefined) return own.flatMap(({ rules }) => rules);
  const retired = attempt(() => lookUp(project, id));
  return retired?.lesson && (retired.isRetired || retired.lesson.isUnshared)
    ? rulesInForce(ruleEntries(retired.lesson))
    : [];
}

function typed({ words }: Invocation): string {
  return excerpt(
    redact(words.map(({ written }) => shellWord(excerpt(written, 70))).join(" ")),
    300,
  );
}

/** Stands for the rules of a file that the line has yet to create, which could be any. */
const UNKNOWN_RULE: Rule = { on: "command", pattern: "", level: "deny" };

/** The rules that an import of another store would make, change or retire. Once it has run, those of that store. */
function rulesImportedBy(
  invocation: Invocation,
  project: Project,
  folder: string,
  hasRun: boolean,
): Rule[] {
  const { program, subcommands: [verb], operands: [source] } = invocation;
  if (
    program !== "hardwon" || verb !== "import" || !source ||
    flagOf(invocation, "--help", "--dry-run", "--section")
  ) return [];
  if (/^(?:beads|mulch|memory)$|\.(?:md|mdc|markdown)$/i.test(source.written)) return [];
  const path = resolve(folder, source.written.replace(/^~(?=\/)/, homedir()));
  if (!existsSync(path)) return hasRun ? [] : [UNKNOWN_RULE];
  if (statSync(path).isDirectory() && !storeFolderAt(path)) return [];
  const { store } = readKnowledgeFile(path, project);
  if (!store || hasRun) return store ? [...store.rules.values()].flatMap(rulesInForce) : [];
  const { differences } = follow(readStore(storeOf(project), upcomingFiles), store);
  return differences.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
}

export function ruleCommandsIn(
  usual: Project,
  cwd: string,
  line: string,
  hasRun = false,
): RuleCommand[] {
  const found: RuleCommand[] = [];
  for (const invocation of readCommands(line) ?? []) {
    const folder = resolve(cwd, ...invocation.moves);
    const project = projectAfterMove(usual, folder);
    const imported = rulesImportedBy(invocation, project, folder, hasRun);
    if (imported.length > 0) found.push({ text: typed(invocation), isFirm: imported.some(isFirm) });
    const change = ruleChangeOf(invocation);
    if (!change) continue;
    const live = rulesIn(storesFor(project));
    const ofIds = change.ids.slice(0, 50).flatMap((id) => rulesOfId(project, id, live));
    // The text of a lesson that is stored already changes that lesson's rules.
    const isReset = flagOf(invocation, "--level", "--in", "--unless", "--branch", "--existing") &&
      live.some(({ rules }) =>
        rules.some((rule) => isFirm(rule) && change.keys.includes(ruleKey(rule)))
      );
    if (ofIds.length + change.keys.length === 0 && !change.setsFirmLevel) continue;
    found.push({
      text: typed(invocation),
      isFirm: change.setsFirmLevel || Boolean(isReset) || ofIds.some(isFirm),
    });
  }
  return found;
}
