import { isBeadId } from "../../lib/lesson/bead_id.ts";
import { MAX_LESSON_BYTES } from "../../lib/lesson/lesson.ts";
import {
  type Entry,
  LESSON_TYPES,
  parseEntries,
  SKIP,
  unfilledIn,
} from "../../lib/lesson/prefixes.ts";
import { withRules } from "../../lib/lesson/rules.ts";
import { logActivity } from "../../lib/memory/activity.ts";
import { amendLesson, rulesOf } from "../../lib/memory/amend.ts";
import { forgetLesson } from "../../lib/memory/forget.ts";
import { type Found, lookUp, lookUpLive } from "../../lib/memory/look_up.ts";
import { noteAnswer } from "../../lib/memory/past_errors.ts";
import {
  type NewLesson,
  type Recorded,
  recordLessons,
  type RecordOptions,
} from "../../lib/memory/record.ts";
import { type Project, storeFolder } from "../../lib/project/project.ts";
import { hasCode } from "../../lib/support/errors.ts";
import { nowInSeconds } from "../../lib/support/time.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import { givenRules, reportRules, RULE_OPTIONS } from "../rule_options.ts";
import { print, textFrom, warn } from "../terminal.ts";
import { settingsOf, workspace } from "../workspace.ts";

const MAX_INPUT_BYTES = 1024 * 1024;

function readEntries(args: Arguments): Entry[] {
  const entries = parseEntries(textFrom(args.operands, MAX_INPUT_BYTES));
  if (entries.length === 0) {
    const prefixes = LESSON_TYPES.map((type) => `${type.toUpperCase()}:`).join(" ");
    throw new UsageError(`a lesson is one of these prefixes and then its text: ${prefixes}`);
  }
  if (entries.some(({ content }) => Buffer.byteLength(content) > MAX_LESSON_BYTES)) {
    throw new Error("the lesson is past the limit of 16 KB. Shorten it, or split it into several.");
  }
  const [unfilled] = entries.flatMap((entry) => unfilledIn(entry) ?? []);
  if (unfilled) throw new UsageError(`put what you learned in place of ${unfilled}.`);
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
    print(
      `${storeFolder(here.root)} cannot be written from here, so this goes to ${
        storeFolder(project.root)
      }.`,
      "That worktree is temporary: commit the store there and merge it, or the lesson goes with it.",
    );
    return { ...addition, project };
  }
}

async function run(args: Arguments): Promise<number> {
  const here = workspace();
  const prefix = args.text("replaces");
  let bead = args.text("bead");
  let replaced: Found | undefined;
  if (bead && !isBeadId(bead)) throw new UsageError(`--bead takes a bead's id, not "${bead}".`);
  const rules = givenRules(args, here);
  const entries = readEntries(args);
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
  const { outcomes, rotationFault, project } = await addWherePossible(
    here,
    drafts,
    { revives: args.has("restore") },
  );
  for (const { id, status, draft } of outcomes) {
    if (status === "retired") {
      warn(`lesson ${id} was retired, and stays so. Bring it back with: hardwon restore ${id}`);
      continue;
    }
    if (status === "purged") {
      warn(`lesson ${id} was purged, and stays so. To store it again, repeat this with --restore`);
      continue;
    }
    print(`${status === "added" ? "Stored" : "Already stored"} ${id} (${draft.type}).`);
    if (status === "added") {
      if (draft.redacted) print("A secret in it was replaced by [REDACTED].");
      noteAnswer(here);
      logActivity({
        kind: "captured",
        hook: "hardwon",
        project: here.root,
        session: "",
        detail: `${id} (${draft.type})`,
      });
    }
    if (rules.length > 0) {
      if (status === "duplicate") {
        amendLesson(project, (await lookUpLive(project, id)).lesson, { turnOn: rules });
      }
      await reportRules(project, id);
    }
    if (replaced && replaced.id !== id) {
      const { warnings } = await forgetLesson(project, replaced, { replacedBy: id });
      warnings.forEach(warn);
      print(`It replaces ${replaced.id}.`);
    }
  }
  if (rotationFault) warn(rotationFault);
  return outcomes.some(({ status }) => status === "retired" || status === "purged") ? 1 : 0;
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
