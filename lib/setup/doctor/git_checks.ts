import { gitRoot } from "../../project/checkouts.ts";
import { askGit } from "../../project/git.ts";
import { hasStore } from "../../project/project.ts";
import { ACTIVE, pathIn } from "../../store/files.ts";
import { commandToTrack, missingGitRules } from "../../store/git_rules.ts";
import { createStore } from "../../store/lock.ts";
import { hasMergeDriver, mergeAttribute, setUpMergeDriver } from "../../store/merge_driver.ts";
import type { Store } from "../../store/store.ts";
import { discardedEntries, localEntries, noteCommits } from "../../store/unshared.ts";
import { relative } from "../../support/paths.ts";
import { plural } from "../../support/text.ts";
import { type Finding, findingsOf } from "./finding.ts";

export function checkGit(store: Store): Finding[] {
  const { ok, warning } = findingsOf("git");
  if (!gitRoot(store.root)) {
    return [warning("not a git repository, so no lesson is shared", "Run: git init")];
  }
  const findings = missingGitRules(store).map(({ path, lines }) =>
    warning(
      `${path} lacks: ${lines.join("; ")}`,
      "Run: hardwon doctor --fix",
      () => createStore(store),
    )
  );
  const file = relative(store.root, pathIn(store, ACTIVE));
  if (askGit(store.root, ["check-ignore", file])) {
    findings.push(
      warning(
        `git ignores ${file}, so no lesson is shared`,
        `Remove the rule that this shows: git check-ignore -v ${file}`,
      ),
    );
  }
  const merge = findings.length === 0 ? mergeAttribute(store) : undefined;
  if (merge && !["union", "hardwon"].includes(merge)) {
    findings.push(
      warning(
        `another rule overrides merge=union for ${file}`,
        "Remove it from .gitattributes or .git/info/attributes.",
      ),
    );
  } else if (merge && !hasMergeDriver(store)) {
    findings.push(
      warning(
        "this clone lacks hardwon's merge driver, so a merge may bring back a removed lesson",
        "Run: hardwon doctor --fix",
        () => setUpMergeDriver(store),
      ),
    );
  }
  const track = hasStore(store.root) && commandToTrack(store);
  if (track) {
    findings.push(
      warning(
        "git tracks only part of the store, so commit -a would share half of it",
        `Run: ${track}`,
      ),
    );
  }
  return findings.length > 0
    ? findings
    : [ok("the merge driver, and the merge and ignore rules, are in place")];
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
