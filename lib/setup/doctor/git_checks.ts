import process from "node:process";
import { gitRoot } from "../../project/checkouts.ts";
import { runGit } from "../../project/git.ts";
import { placeOfRule } from "../../project/ignoring.ts";
import {
  hasFilePerLesson,
  hasStore,
  LESSON_FOLDER,
  nextLessonPath,
} from "../../project/project.ts";
import { ACTIVE, pathIn } from "../../store/files.ts";
import {
  commandToTrack,
  isPrivateStore,
  missingGitRules,
  ruleHidingStore,
  uncommittedFiles,
} from "../../store/git_rules.ts";
import { createStore } from "../../store/lock.ts";
import {
  hasForeignDriver,
  hasMergeDriver,
  mergeAttribute,
  needsMergeDriver,
  setUpMergeDriver,
} from "../../store/merge_driver.ts";
import type { Store } from "../../store/store.ts";
import { discardedEntries, localEntries, noteCommits } from "../../store/unshared.ts";
import { relative } from "../../support/paths.ts";
import { plural, shellWord } from "../../support/text.ts";
import { conflictWarning } from "../../write/init.ts";
import { type Finding, findingsOf } from "./finding.ts";

const { ok, warning } = findingsOf("git");

function checkAccess({ root }: Store): Finding | undefined {
  const top = gitRoot(root);
  if (!top) return warning("not a git repository, so no lesson is shared", "Run: git init");
  const { status, stderr } = runGit(root, ["rev-parse", "--git-dir"]);
  if (status === 0 || status === null) return undefined;
  const [cause = ""] = stderr.replace(/^fatal: /, "").split("\n");
  return warning(
    `git refuses this repository: ${cause}`,
    stderr.includes("safe.directory")
      ? `If you trust it, run: git config --global --add safe.directory ${shellWord(top)}`
      : "Mend that, so that git status works here.",
  );
}

function checkRules(store: Store): Finding[] {
  const hiding = ruleHidingStore(store);
  const file = relative(store.root, nextLessonPath(store.folder));
  return [
    ...missingGitRules(store).map(({ path, lines }) =>
      warning(
        `${path} lacks: ${lines.join("; ")}`,
        "Run: hardwon doctor --fix",
        () => createStore(store),
      )
    ),
    ...hiding
      ? [warning(`git ignores ${file}, so no lesson is shared`, `Remove ${placeOfRule(hiding)}.`)]
      : [],
  ];
}

function checkDriver(store: Store): Finding[] {
  const merge = needsMergeDriver(store) ? mergeAttribute(store) : undefined;
  if (!merge || (merge === "union" && (hasMergeDriver(store) || hasForeignDriver(store)))) {
    return [];
  }
  if (!["union", "hardwon"].includes(merge)) {
    return [warning(
      `another rule overrides merge=union for ${relative(store.root, pathIn(store, ACTIVE))}`,
      "Remove it from .gitattributes or .git/info/attributes.",
    )];
  }
  return [warning(
    merge === "hardwon"
      ? "this clone has the merge driver of 0.4.0, on which other git clients report conflicts"
      : "this clone lacks hardwon's merge driver, so a merge may bring back a removed lesson",
    "Run: hardwon doctor --fix",
    () => setUpMergeDriver(store),
  )];
}

function checkCommitted(store: Store): Finding[] {
  const track = hasStore(store.root) && commandToTrack(store);
  if (track) {
    return [
      warning(
        "git tracks only part of the store, so commit -a would share half of it",
        `Run: ${track}`,
      ),
    ];
  }
  const count = hasFilePerLesson(store.folder) && !isPrivateStore(store) &&
    uncommittedFiles(store)?.length;
  const folder = shellWord(relative(process.cwd(), pathIn(store, LESSON_FOLDER)));
  return count
    ? [
      warning(
        `${plural(count, "lesson file")} not committed`,
        `Run, and then commit: git add ${folder}`,
      ),
    ]
    : [];
}

export function checkGit(store: Store): Finding[] {
  const refusal = checkAccess(store);
  if (refusal) return [refusal];
  const rules = checkRules(store);
  const conflicts = conflictWarning(store);
  const findings = [
    ...rules.length > 0 ? rules : checkDriver(store),
    ...checkCommitted(store),
    ...conflicts ? [warning(conflicts.problem, conflicts.remedy)] : [],
  ];
  if (findings.length > 0) return findings;
  return [ok(
    hasFilePerLesson(store.folder)
      ? "each lesson has a file of its own, and the merge and ignore rules are in place"
      : "the merge driver, and the merge and ignore rules, are in place",
  )];
}

export function checkJournal(store: Store): Finding[] {
  const { warning } = findingsOf("journal");
  if (!noteCommits(store)) {
    return [
      warning(
        "git log gives no answer, so a discarded lesson is not recalled",
        "Check that git is on PATH, and that git log works here.",
      ),
    ];
  }
  const { length: waiting } = localEntries(store).waiting;
  const { length: discarded } = discardedEntries(store);
  return [
    ...waiting > 0
      ? [
        warning(
          `${plural(waiting, "change")} still to be written`,
          "Once git is done, run: hardwon tidy",
        ),
      ]
      : [],
    ...discarded > 0
      ? [
        warning(
          `${plural(discarded, "discarded lesson")}, recalled on this machine alone`,
          "Run: hardwon review",
        ),
      ]
      : [],
  ];
}
