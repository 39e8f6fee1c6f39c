import { isBeadId } from "../../lib/lesson/bead_id.ts";
import { type Entry, LESSON_TYPES, parseEntries, SKIP } from "../../lib/lesson/prefixes.ts";
import { withRules } from "../../lib/lesson/rules.ts";
import { lessonStart } from "../../lib/lesson/start.ts";
import { logActivity } from "../../lib/memory/activity.ts";
import { amendLesson, rulesOf } from "../../lib/memory/amend.ts";
import { retireLessons } from "../../lib/memory/forget.ts";
import { type Found, lookUp, lookUpLive } from "../../lib/memory/look_up.ts";
import { noteAnswer } from "../../lib/memory/past_errors.ts";
import {
  type NewLesson,
  type Recorded,
  recordLessons,
  type RecordOptions,
} from "../../lib/memory/record.ts";
import { nearTwin } from "../../lib/memory/search.ts";
import { type Project, storeFolder } from "../../lib/project/project.ts";
import { hasCode } from "../../lib/support/errors.ts";
import { shellWord } from "../../lib/support/text.ts";
import { nowInSeconds } from "../../lib/support/time.ts";
import { afterWrite } from "../after_write.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import { checkEntry, givenBead, MAX_INPUT_BYTES } from "../entry_options.ts";
import { givenRules, reportRules, RULE_OPTIONS } from "../rule_options.ts";
import { print, textFrom, warn } from "../terminal.ts";
import { settingsOf, workspace } from "../workspace.ts";

const MAX_CHECKED_FOR_TWINS = 20;

function givenEntries(args: Arguments): Entry[] {
  const entries = parseEntries(textFrom(args.operands, MAX_INPUT_BYTES));
  if (entries.length === 0) {
    const prefixes = LESSON_TYPES.map((type) => `${type.toUpperCase()}:`).join(" ");
    throw new UsageError(`a lesson is one of these prefixes and then its text: ${prefixes}`);
  }
  entries.forEach(checkEntry);
  return entries.filter(({ type }) => type !== SKIP);
}

/** A sandbox may allow writes in a worktree alone. The lesson then goes there. */
async function addWherePossible(
  here: Project,
  drafts: NewLesson[],
  options: RecordOptions,
): Promise<Recorded & { project: Project }> {
  const settings = await settingsOf(here);
  try {
    return { ...await recordLessons(here, drafts, settings, options), project: here };
  } catch (error) {
    if (here.checkout === here.root || !hasCode(error, "EACCES", "EPERM", "EROFS")) throw error;
    const project = { ...here, root: here.checkout };
    const addition = await recordLessons(
      project,
      drafts,
      settings,
      options,
    );
    const [wanted, used] = [here.root, project.root].map(storeFolder);
    print(
      `${wanted} cannot be written from here, so this goes to ${used}.`,
      "That worktree is temporary: commit the store there and merge it, or the lesson goes with it.",
    );
    return { ...addition, project };
  }
}

type Outcome = Recorded["outcomes"][number];

function isRefused({ status }: Outcome): boolean {
  return status === "retired" || status === "purged";
}

function report({ root, checkout }: Project, { id, status, draft }: Outcome): void {
  if (status === "retired") {
    warn(`lesson ${id} was retired, and stays so. Bring it back with: hardwon restore ${id}`);
  } else if (status === "purged") {
    warn(`lesson ${id} was purged, and stays so. To store it again, repeat this with --restore`);
  } else if (status === "duplicate") print(`Already stored ${id} (${draft.type}).`);
  else {
    print(`Stored ${id} (${draft.type}).`);
    if (draft.redacted) print("A secret in it was replaced by [REDACTED].");
    noteAnswer({ root, checkout });
    logActivity({
      kind: "captured",
      hook: "hardwon",
      project: root,
      session: "",
      detail: `${id} (${draft.type})`,
    });
  }
}

async function nameTwin(project: Project, { id, draft }: Outcome): Promise<void> {
  // The lesson is stored by now, and a hint is not worth a failure.
  const twin = await nearTwin(project, id, draft.content).catch(() => undefined);
  if (!twin) return;
  const text = shellWord(`${draft.type.toUpperCase()}: ${draft.content}`);
  print(
    `It is much like ${twin.id}: ${lessonStart(twin.content)}`,
    `If it supersedes that, run: hardwon add --replaces ${twin.id} ${text}`,
  );
}

async function run(args: Arguments): Promise<number> {
  const here = workspace();
  const prefix = args.text("replaces");
  let bead = givenBead(args);
  let replaced: Found | undefined;
  const rules = givenRules(args, here);
  const entries = givenEntries(args);
  if (prefix !== undefined) {
    if (entries.length !== 1) throw new UsageError("--replaces takes exactly one new lesson.");
    replaced = await lookUp(here, prefix);
    bead ??= [replaced.lesson?.bead ?? ""].find(isBeadId);
    if (rules.length === 0 && replaced.lesson) rules.push(...rulesOf(here, replaced.lesson));
  }
  if (entries.length === 0) {
    print("Skipped: nothing was stored.");
    return 0;
  }

  const fields = rules.length > 0 ? { rules: withRules([], rules, true) } : {};
  const drafts = entries.map((entry) => ({
    ...entry,
    fields,
    bead: bead ?? "",
    ts: nowInSeconds(),
  }));
  const { project, ...recorded } = await addWherePossible(here, drafts, {
    revives: args.has("restore"),
  });
  for (const outcome of recorded.outcomes) {
    const { id, status } = outcome;
    report(here, outcome);
    if (isRefused(outcome)) continue;
    if (rules.length > 0) {
      if (status === "duplicate") {
        amendLesson(project, (await lookUpLive(project, id)).lesson, { turnOn: rules });
      }
      await reportRules(project, id);
    }
    if (replaced && replaced.id !== id) {
      const leftover = retireLessons(project, [{ ...replaced, replacedBy: id }]);
      if (leftover) warn(leftover);
      print(`It replaces ${replaced.id}.`);
    } else if (status === "added" && entries.length <= MAX_CHECKED_FOR_TWINS) {
      await nameTwin(project, outcome);
    }
  }
  await afterWrite(project, recorded);
  return recorded.outcomes.some(isRefused) ? 1 : 0;
}

export const command: Command = {
  summary: "Record a lesson, from the arguments or standard input",
  operands: '["PREFIX: text"]',
  options: {
    bead: { value: "ID", help: "The bead that it was learned on" },
    replaces: { value: "ID", help: "Retire this lesson in favour of the new one" },
    restore: { help: "Store it although it was retired or purged" },
    ...RULE_OPTIONS,
  },
  examples: [
    'hardwon add "LEARNED: The cart total is cached per session"',
    'hardwon add --replaces 3fa9c1 "FACT: Uploads stop at 16 MB"',
    'hardwon add "MUST-CHECK: It wipes the fixtures" --on-command "docker compose down -v"',
    "hardwon add --bead shop-a1b < finding.md",
  ],
  run,
};
