import { accessSync, constants, existsSync } from "node:fs";
import process from "node:process";
import { listBeads, NoBeads, trackerAt } from "../../beads/bd.ts";
import { hasBeads, installedTracker } from "../../beads/presence.ts";
import { readLog } from "../../history/log.ts";
import { hasLessons, type Project } from "../../project/project.ts";
import type { LoadedSettings } from "../../project/settings.ts";
import { sparseAdvice } from "../../project/sparse.ts";
import { deleteIndex, indexPath, withIndex } from "../../search/index/open_index.ts";
import { readStore } from "../../store/contents.ts";
import { ACTIVE, pathIn } from "../../store/files.ts";
import type { Contents } from "../../store/fold.ts";
import { countRepairs, neededRepairs } from "../../store/repairs.ts";
import { type Store, storeOf } from "../../store/store.ts";
import { hasCode, messageOf } from "../../support/errors.ts";
import { sum } from "../../support/lists.ts";
import { plural } from "../../support/text.ts";
import { age, nowInSeconds, toSeconds } from "../../support/time.ts";
import { makePrivateFolder, stateFolder } from "../../support/user_folders.ts";
import { tidyStore } from "../../write/tidy.ts";
import { type Finding, findingsOf, isSandboxed, OUTSIDE_SANDBOX } from "./finding.ts";
import { checkGit, checkJournal } from "./git_checks.ts";
import { checkOtherStores } from "./other_stores.ts";

const RECENT_DAYS = 7;

function checkSettings({ settings, problems }: LoadedSettings): Finding[] {
  const { ok, warning } = findingsOf("settings");
  const off = [...settings.disabledHooks, ...settings.disabledMoments];
  if (problems.length === 0) {
    return [ok(off.length > 0 ? `valid; turned off: ${off.join(", ")}` : "valid")];
  }
  return problems.map((problem) => warning(problem, "Mend it. Until then the default applies."));
}

async function checkBeads(root: string, waitMs: number): Promise<Finding[]> {
  const { ok, warning } = findingsOf("bd");
  try {
    const beads = await listBeads(trackerAt(root, waitMs), ["list"]);
    return [ok(`${installedTracker(root)} answers, with ${plural(beads.length, "open bead")}`)];
  } catch (error) {
    if (error instanceof NoBeads && !hasBeads(root)) return [];
    const remedy = installedTracker(root)
      ? "Run bd list to see more. If bd is only slow, raise the setting bdTimeoutMs."
      : "Install bd, or record lessons with hardwon add.";
    return [warning(messageOf(error), remedy)];
  }
}

function checkLessons(store: Store, contents: Contents): Finding[] {
  const count = contents.lessons.size;
  const unreadable = contents.unreadable;
  const { ok, warning } = findingsOf("store");
  const needed = neededRepairs(store);
  const repairs = sum(needed.map(countRepairs));
  const untidy = `doubled, double-encoded, purged or conflict marker lines: ${repairs}`;
  return [
    ok(`${plural(count, "lesson")} in ${store.folder}`),
    ...needed.filter(({ isConflicted }) => isConflicted).map(({ file }) =>
      warning(`${file} has a conflict`, "Run: hardwon review")
    ),
    ...unreadable > 0
      ? [warning(plural(unreadable, "unreadable line"), "Run: hardwon review")]
      : [],
    ...repairs > 0
      ? [
        warning(untidy, "Run: hardwon tidy", () => tidyStore(store, false)),
      ]
      : [],
  ];
}

function checkIndex(store: Store, count: number): Finding {
  const { ok, warning } = findingsOf("index");
  const isSound = withIndex(
    store,
    {},
    (index) => index.count === count && index.isIntact(),
  );
  if (!existsSync(indexPath(store))) {
    return warning(
      `${indexPath(store)} cannot be written, so each recall is slow`,
      isSandboxed() ? OUTSIDE_SANDBOX : "Make its folder writable.",
    );
  }
  return isSound
    ? ok("up to date")
    : warning(`${indexPath(store)} is damaged`, "Delete it, or run: hardwon doctor --fix", () =>
      deleteIndex(store));
}

function checkLessonStore(store: Store): Finding[] {
  const { ok, warning, error } = findingsOf("store");
  const { root } = store;
  try {
    const active = pathIn(store, ACTIVE);
    const sparse = sparseAdvice(root);
    if (sparse) return [error("the store is not checked out", `Because ${sparse}`)];
    if (!hasLessons(root)) {
      return [
        hasBeads(root) ? ok("none yet; the first lesson creates it") : warning(
          `none in ${root}, so no lesson is recalled or asked for here`,
          "Run: hardwon init",
        ),
      ];
    }
    for (const path of [store.folder, active]) {
      if (existsSync(path)) accessSync(path, constants.W_OK);
    }

    const contents = readStore(store);
    return [
      ...checkLessons(store, contents),
      checkIndex(store, contents.lessons.size),
      ...checkGit(store),
      ...checkJournal(store),
    ];
  } catch (cause) {
    return [error(messageOf(cause), `Mend that, so that ${store.folder} can be read and written.`)];
  }
}

function checkActivity(root: string): Finding[] {
  const { ok, warning, error } = findingsOf("faults");
  const now = nowInSeconds();
  try {
    makePrivateFolder(stateFolder());
    accessSync(stateFolder(), constants.W_OK);
  } catch (cause) {
    if (isSandboxed() || (hasCode(cause, "EROFS") && process.env.CLAUDECODE)) {
      return [
        warning(
          `whether the hooks can write ${stateFolder()} cannot be seen from here`,
          OUTSIDE_SANDBOX,
        ),
      ];
    }
    return [
      error(
        `the hooks cannot keep their state: ${messageOf(cause)}`,
        "Make that folder writable, or set XDG_STATE_HOME.",
      ),
    ];
  }
  const recent = readLog(root).filter(({ time }) => now - toSeconds(time) < RECENT_DAYS * 86400);
  const faults = Map.groupBy(
    recent.filter(({ kind }) => kind === "fault"),
    ({ hook, detail }) => `${hook}: ${detail}`,
  );
  const count = (wanted: string): number => recent.filter(({ kind }) => kind === wanted).length;
  if (faults.size === 0) {
    const captures = plural(count("captured"), "capture");
    const recalls = plural(count("recalled"), "recall");
    const nudges = count("nudged") > 0 ? `, and ${plural(count("nudged"), "nudge")}` : "";
    return [ok(`none in ${RECENT_DAYS} days, with ${captures} and ${recalls}${nudges}`)];
  }
  return [...faults].slice(-5).map(([what, entries]) => {
    const last = age(toSeconds(entries.at(-1)?.time), now);
    return warning(
      `${what} (${plural(entries.length, "time")}, last ${last})`,
      "For what led to it, run: hardwon log",
    );
  });
}

/** Checks the settings, bd, the store with its index and git rules, and the recent faults. */
export async function checkProject(project: Project, loaded: LoadedSettings): Promise<Finding[]> {
  const { root } = project;
  return [
    ...checkSettings(loaded),
    ...await checkBeads(root, loaded.settings.bdTimeoutMs),
    ...checkLessonStore(storeOf(project)),
    ...checkOtherStores(project),
    ...checkActivity(root),
  ];
}
