import { isBeadId } from "../../lib/lesson/bead_id.ts";
import {
  asEntry,
  type Entry,
  parseEntries,
  PREFIX_MEANINGS,
  SKIP,
} from "../../lib/lesson/prefixes.ts";
import { settlingCommand } from "../../lib/lesson/rivals.ts";
import { lessonStart } from "../../lib/lesson/shown.ts";
import type { Project } from "../../lib/project/project.ts";
import { neighboursOf } from "../../lib/recall/for_query.ts";
import { type Located, lookUp } from "../../lib/recall/look_up.ts";
import type { Outcome } from "../../lib/store/add_lessons.ts";
import type { Draft } from "../../lib/store/draft.ts";
import { personalStore, type Store, storeOf } from "../../lib/store/store.ts";
import { attempt, hasCode } from "../../lib/support/errors.ts";
import { shellWord } from "../../lib/support/text.ts";
import { nowInSeconds } from "../../lib/support/time.ts";
import { addDrafts, type Added, type AddOptions, isRefused } from "../../lib/write/add.ts";
import { noteLessons, withErrors } from "../../lib/write/link.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import {
  checkEntry,
  givenBead,
  MAX_INPUT_BYTES,
  NO_REDACT,
  redactionFields,
  reportRedaction,
} from "../entry_options.ts";
import { givenRules, namedRules, reportRules, RULE_OPTIONS } from "../rule_options.ts";
import { print, textFrom, warn } from "../terminal.ts";
import { afterWrite, settingsOf, workspace } from "../workspace.ts";

const MAX_CHECKED_FOR_TWINS = 20;

const OPTIONS = {
  replaces: { value: "ID", help: "Retire this lesson in favour of the new one" },
  personal: { help: "For you alone, in every project" },
  ...RULE_OPTIONS,
  restore: { help: "Store it although it was retired or purged" },
  "no-redact": NO_REDACT,
  bead: { value: "ID", help: "The bead that it was learned on, if you use beads" },
};

type Args = Arguments<keyof typeof OPTIONS>;

function givenEntries(args: Args): Entry[] {
  const text = textFrom(args.operands, MAX_INPUT_BYTES);
  const prefixed = parseEntries(text);
  const entries = prefixed.length > 0 ? prefixed : [asEntry(text, "learned")];
  if (entries.some(({ type, content }) => content === "" && type !== SKIP)) {
    throw new UsageError("there is no text after the prefix.");
  }
  entries.forEach(checkEntry);
  return entries.filter(({ type }) => type !== SKIP);
}

/** A sandbox may allow writes only in the worktree, so we fall back to the worktree's own store. */
function addWherePossible(
  wanted: Store,
  drafts: Draft[],
  options: AddOptions,
): Added & { store: Store } {
  const settings = settingsOf(wanted);
  try {
    return { ...addDrafts(wanted, drafts, settings, options), store: wanted };
  } catch (error) {
    const { root, checkout } = wanted;
    if (checkout === root || !hasCode(error, "EACCES", "EPERM", "EROFS")) throw error;
    const store = storeOf({ root: checkout, checkout });
    const addition = addDrafts(store, drafts, settings, options);
    print(
      `${wanted.folder} cannot be written from here, so this goes to ${store.folder}.`,
      "That worktree is temporary: commit the store there and merge it, or the lesson goes with it.",
    );
    return { ...addition, store };
  }
}

function report({ root }: Project, store: Store, outcome: Outcome): void {
  const { id, status, draft } = outcome;
  if (status === "retired") {
    warn(`lesson ${id} was retired, and stays so. Bring it back with: hardwon restore ${id}`);
  } else if (status === "purged") {
    warn(`lesson ${id} was purged, and stays so. To store it again, repeat this with --restore`);
  } else if (status === "duplicate") print(`Already stored ${id} (${draft.type}).`);
  else {
    print(`Stored ${id} (${draft.type}${store.scope === "personal" ? ", personal" : ""}).`);
    reportRedaction(outcome);
    noteLessons(root, [outcome], { hook: "hardwon", session: "" });
  }
}

function nameNeighbours(store: Store, { id, draft }: Outcome): void {
  // The lesson is stored by now, and a hint is not worth a failure.
  const { rivals = [], twin } = attempt(() => neighboursOf(store, id, draft.content)) ?? {};
  for (const older of rivals) {
    print(
      `It quotes the same error as ${older.id}, whose fix is different: ${lessonStart(older, 300)}`,
      `If the new one is right, run: ${settlingCommand(older.id, id)}`,
    );
  }
  if (!twin || rivals.length > 0) return;
  const text = shellWord(`${draft.type.toUpperCase()}: ${draft.content}`);
  print(
    `It is much like ${twin.id}: ${lessonStart(twin)}`,
    `If it supersedes that, run: hardwon add --replaces ${twin.id} ${text}`,
  );
}

/** A replacement goes where its lesson is, so that a personal one is not shared by mistake. */
function storeFor(args: Args, here: Project, replaced: Located | undefined): Store {
  if (args.has("personal") && replaced?.store.scope === "project") {
    throw new UsageError(
      `${replaced.id} is the project's. Add the personal lesson, and then: hardwon forget ${replaced.id}`,
    );
  }
  return replaced?.store ?? (args.has("personal") ? personalStore() : storeOf(here));
}

function run(args: Args): number {
  const here = workspace();
  const prefix = args.text("replaces");
  let bead = givenBead(args);
  let replaced: Located | undefined;
  const namesRules = namedRules(args).length > 0;
  // Checked first, so that a refusal leaves no trace.
  if (namesRules || prefix === undefined) givenRules(args, here, []);
  const entries = givenEntries(args);
  if (prefix !== undefined) {
    if (entries.length !== 1) throw new UsageError("--replaces takes exactly one new lesson.");
    replaced = lookUp(here, prefix);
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
  const { store, ...recorded } = addWherePossible(
    storeFor(args, here, replaced),
    withErrors(here.root, drafts),
    {
      rulesFrom: (existing) => givenRules(args, here, existing),
      namesRules,
      replaced,
      revives: args.has("restore"),
    },
  );
  for (const outcome of recorded.outcomes) {
    const { id, status } = outcome;
    report(here, store, outcome);
    if (isRefused(outcome)) continue;
    if (recorded.inherited.length > 0) reportRules(store, id, replaced?.id);
    else if (namesRules) reportRules(store, id);
    if (replaced && replaced.id !== id) print(`It replaces ${replaced.id}.`);
    else if (status === "added" && entries.length <= MAX_CHECKED_FOR_TWINS) {
      nameNeighbours(store, outcome);
    }
  }
  afterWrite(store, recorded);
  return recorded.outcomes.some(isRefused) ? 1 : 0;
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Record a lesson, from the arguments or standard input",
  operands: '["[PREFIX:] text"]',
  notes: [
    "A lesson without a prefix is LEARNED. The prefixes:",
    ...Object.entries({ ...PREFIX_MEANINGS, "MUST-CHECK": "a check that must not be skipped" })
      .map(([prefix, meaning]) => `  ${`${prefix}:`.padEnd(15)} ${meaning}`),
  ],
  options: OPTIONS,
  examples: [
    'hardwon add "The cart total is cached per session"',
    'hardwon add --replaces 3fa9c1 "FACT: Uploads stop at 16 MB"',
    'hardwon add "MUST-CHECK: It wipes the fixtures" --on-command "docker compose down -v"',
    `hardwon add "Use the logger" --on-content "console.log(" --in "src/**" --level deny`,
    'hardwon add --personal "no matches found => zsh needs quotes around brackets"',
  ],
  run,
};
