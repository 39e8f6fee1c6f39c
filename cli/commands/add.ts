import { isBeadId } from "../../lib/lesson/bead_id.ts";
import { type Entry, LESSON_TYPES, parseEntries, SKIP } from "../../lib/lesson/prefixes.ts";
import { lessonStart } from "../../lib/lesson/shown.ts";
import { logActivity } from "../../lib/memory/activity.ts";
import { addDrafts, type Added, type AddOptions, isRefused } from "../../lib/memory/add.ts";
import { noteLessons, withErrors } from "../../lib/memory/link.ts";
import { type Found, lookUp } from "../../lib/memory/look_up.ts";
import { nearTwin } from "../../lib/memory/search.ts";
import { type Project, storeFolder } from "../../lib/project/project.ts";
import type { Outcome } from "../../lib/store/add_lessons.ts";
import type { Draft } from "../../lib/store/draft.ts";
import { hasCode } from "../../lib/support/errors.ts";
import { shellWord } from "../../lib/support/text.ts";
import { nowInSeconds } from "../../lib/support/time.ts";
import { afterWrite } from "../after_write.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import {
  checkEntry,
  givenBead,
  MAX_INPUT_BYTES,
  NO_REDACT,
  redactionFields,
  reportRedaction,
} from "../entry_options.ts";
import { givenRules, reportRules, RULE_OPTIONS } from "../rule_options.ts";
import { print, textFrom, warn } from "../terminal.ts";
import { settingsOf, workspace } from "../workspace.ts";

const MAX_CHECKED_FOR_TWINS = 20;

const OPTIONS = {
  bead: { value: "ID", help: "The bead that it was learned on" },
  replaces: { value: "ID", help: "Retire this lesson in favour of the new one" },
  restore: { help: "Store it although it was retired or purged" },
  "no-redact": NO_REDACT,
  ...RULE_OPTIONS,
};

type Args = Arguments<keyof typeof OPTIONS>;

function givenEntries(args: Args): Entry[] {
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
  drafts: Draft[],
  options: AddOptions,
): Promise<Added & { project: Project }> {
  const settings = await settingsOf(here);
  try {
    return { ...addDrafts(here, drafts, settings, options), project: here };
  } catch (error) {
    if (here.checkout === here.root || !hasCode(error, "EACCES", "EPERM", "EROFS")) throw error;
    const project = { ...here, root: here.checkout };
    const addition = addDrafts(project, drafts, settings, options);
    const [wanted, used] = [here.root, project.root].map(storeFolder);
    print(
      `${wanted} cannot be written from here, so this goes to ${used}.`,
      "That worktree is temporary: commit the store there and merge it, or the lesson goes with it.",
    );
    return { ...addition, project };
  }
}

function report({ root }: Project, outcome: Outcome): void {
  const { id, status, draft } = outcome;
  if (status === "retired") {
    warn(`lesson ${id} was retired, and stays so. Bring it back with: hardwon restore ${id}`);
  } else if (status === "purged") {
    warn(`lesson ${id} was purged, and stays so. To store it again, repeat this with --restore`);
  } else if (status === "duplicate") print(`Already stored ${id} (${draft.type}).`);
  else {
    print(`Stored ${id} (${draft.type}).`);
    reportRedaction(outcome);
    noteLessons(root, [outcome]);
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
    `It is much like ${twin.id}: ${lessonStart(twin)}`,
    `If it supersedes that, run: hardwon add --replaces ${twin.id} ${text}`,
  );
}

async function run(args: Args): Promise<number> {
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
  }
  if (entries.length === 0) {
    print("Skipped: nothing was stored.");
    return 0;
  }

  const drafts = entries.map((entry) => ({
    ...entry,
    fields: redactionFields(args),
    bead: bead ?? "",
    ts: nowInSeconds(),
  }));
  const { project, ...recorded } = await addWherePossible(
    here,
    await withErrors(here.root, drafts),
    {
      rules,
      replaced,
      revives: args.has("restore"),
    },
  );
  for (const outcome of recorded.outcomes) {
    const { id, status } = outcome;
    report(here, outcome);
    if (isRefused(outcome)) continue;
    if (rules.length + recorded.inherited.length > 0) await reportRules(project, id);
    if (replaced && replaced.id !== id) print(`It replaces ${replaced.id}.`);
    else if (status === "added" && entries.length <= MAX_CHECKED_FOR_TWINS) {
      await nameTwin(project, outcome);
    }
  }
  afterWrite(project, recorded);
  return recorded.outcomes.some(isRefused) ? 1 : 0;
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Record a lesson, from the arguments or standard input",
  operands: '["PREFIX: text"]',
  options: OPTIONS,
  examples: [
    'hardwon add "LEARNED: The cart total is cached per session"',
    'hardwon add --replaces 3fa9c1 "FACT: Uploads stop at 16 MB"',
    'hardwon add "MUST-CHECK: It wipes the fixtures" --on-command "docker compose down -v"',
    "hardwon add --bead shop-a1b < finding.md",
  ],
  run,
};
