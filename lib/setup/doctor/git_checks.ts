import { existsSync } from "node:fs";
import { relative } from "node:path";
import { gitRoot } from "../../project/checkouts.ts";
import { askGit } from "../../project/git.ts";
import { copyPath, hasStore } from "../../project/project.ts";
import { readSeen } from "../../store/copy/entries.ts";
import { ACTIVE, pathIn, type Store } from "../../store/files.ts";
import { commandToTrack, missingGitRules } from "../../store/git_rules.ts";
import { createStore } from "../../store/lock.ts";
import { overlayOf } from "../../store/overlay.ts";
import { plural } from "../../support/text.ts";
import { type Finding, verdicts } from "./finding.ts";

export function checkGit(store: Store): Finding[] {
  const { ok, warning } = verdicts("git");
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
  const merge = findings.length === 0
    ? askGit(store.root, ["check-attr", "merge", file])
    : undefined;
  if (merge && !merge.trim().endsWith("union")) {
    findings.push(
      warning(
        `another rule overrides merge=union for ${file}`,
        "Remove it from .gitattributes or .git/info/attributes.",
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
  return findings.length > 0 ? findings : [ok("the merge and ignore rules are in place")];
}

export function checkCopy(store: Store): Finding[] {
  const { ok, warning } = verdicts("git");
  const path = copyPath(store.root);
  if (!path || !existsSync(path)) return [];
  if (readSeen(path).isUnanswered) {
    return [
      warning(
        "git log gives no answer, so the safety copy is not used",
        "Check that git is on PATH, and that git log works here.",
      ),
    ];
  }
  const waiting = overlayOf(store).copied.filter(({ isPrivate, commits }) =>
    !isPrivate && !commits
  );
  return [...Map.groupBy(waiting, ({ root, branch }) => branch ? `${root}, on ${branch}` : root)]
    .map(([place, { length }]) => {
      const changes = plural(length, "uncommitted change");
      return ok(`the safety copy has ${changes} from ${place}, for the next write there`);
    });
}
