/** Applies the rules on content and on existing files to what git says has changed. */

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import {
  commitOf,
  filesOfDefaultBranch,
  forkPoint,
  gitOutputOrThrow,
  LONG_WAIT,
} from "../project/base_commit.ts";
import { askGit, currentBranch } from "../project/git.ts";
import { withoutBlock } from "../project/instruction_block.ts";
import type { Project } from "../project/project.ts";
import { ruleKey } from "../store/rule_entries.ts";
import { storeOf } from "../store/store.ts";
import { readText, sizeOf } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { join } from "../support/paths.ts";
import { type ChangedLines, linesOfNewFile, linesOfPatch } from "./changed_lines.ts";
import { additions, mayHold, newAmong, type Occurrence, occurrences } from "./content_pattern.ts";
import { coversPath } from "./file_pattern.ts";
import { ruledLessons } from "./load.ts";
import type { RuleHit } from "./match.ts";
import { FETCH_DEFAULT_BRANCH, filterRules, holdsOn } from "./rule.ts";

export interface Breach extends RuleHit {
  path: string;
  line: number;
}

/** Of each rule in each file. More would not be read, and would take memory. */
const MAX_MATCHES = 10_000;
const MAX_INSTRUCTIONS_BYTES = 8 * 1024 * 1024;

interface Comparison {
  checkout: string;
  /** Undefined before the first commit. */
  base?: string;
  isStaged: boolean;
}

function diff({ checkout, base, isStaged }: Comparison, ...flags: string[]): string {
  const fixed =
    "-c core.quotePath=false diff --relative --ignore-submodules --no-ext-diff --no-textconv --no-color"
      .split(" ");
  return gitOutputOrThrow(checkout, [
    ...fixed,
    ...flags,
    ...isStaged ? ["--cached"] : [],
    ...base ? [base] : [],
    "--",
  ]);
}

function* changedLines(
  comparison: Comparison,
  isWanted: (path: string) => boolean,
): Generator<ChangedLines> {
  const { checkout, isStaged } = comparison;
  const folder = mkdtempSync(join(tmpdir(), "hardwon-check-"));
  try {
    const patch = join(folder, "patch");
    diff(
      comparison,
      "-M",
      "--text",
      "--unified=0",
      "--inter-hunk-context=0",
      "--no-prefix",
      "--diff-filter=d",
      `--output=${patch}`,
    );
    yield* linesOfPatch(patch);
  } finally {
    rmSync(folder, { recursive: true });
  }
  const untracked = isStaged
    ? ""
    : gitOutputOrThrow(checkout, ["ls-files", "-z", "--others", "--exclude-standard"]);
  for (const path of untracked.split("\0").filter((path) => path && isWanted(path))) {
    yield* linesOfNewFile(checkout, path);
  }
}

/** An instruction file's text around the change, without our block. Undefined for a file that has none. */
function textsBesideBlock(
  { checkout, base = "HEAD", isStaged }: Comparison,
  path: string,
): string[] | undefined {
  const file = join(checkout, path);
  const text = sizeOf(file) <= MAX_INSTRUCTIONS_BYTES ? readText(file) ?? "" : "";
  if (withoutBlock(text) === text) return undefined;
  const stored = (commit: string): string =>
    askGit(checkout, ["cat-file", "blob", `${commit}:./${path}`], LONG_WAIT) ?? "";
  return [stored(base), isStaged ? stored("") : text].map(withoutBlock);
}

function addedTexts(comparison: Comparison, hits: RuleHit[]): Breach[] {
  const found = new Map<
    string,
    RuleHit & { path: string; removed: Occurrence[]; added: Occurrence[] }
  >();
  const isWanted = (path: string): boolean => hits.some(({ rule }) => coversPath(rule, path));
  for (
    const { path, isAdded, text, line } of hits.length > 0 ? changedLines(comparison, isWanted) : []
  ) {
    for (const [at, hit] of hits.entries()) {
      if (!mayHold(text, hit.rule.pattern) || !coversPath(hit.rule, path) || text.includes("\0")) {
        continue;
      }
      const own = found.get(`${at} ${path}`) ?? { ...hit, path, removed: [], added: [] };
      found.set(`${at} ${path}`, own);
      const list = isAdded ? own.added : own.removed;
      const matches = list.length < MAX_MATCHES
        ? occurrences(text, hit.rule.pattern, line).slice(0, MAX_MATCHES)
        : [];
      list.push(...matches.map(({ line, text }) => ({ line, text: fingerprint(text) })));
    }
  }
  return [...found.values()].flatMap(({ lesson, rule, path, removed, added }) => {
    const [before, after = ""] = textsBesideBlock(comparison, path) ?? [];
    const matches = before === undefined
      ? newAmong(removed, added)
      : additions(before, after, rule.pattern);
    return [...new Set(matches.map(({ line }) => line))].map((line) => ({
      lesson,
      rule,
      path,
      line,
    }));
  });
}

function changedExisting(comparison: Comparison, hits: RuleHit[]): Breach[] {
  if (hits.length === 0) return [];
  const files = filesOfDefaultBranch(comparison.checkout, "", LONG_WAIT);
  if (!files) {
    throw new Error(
      `a rule needs the default branch, which this clone lacks. Fetch it, as with: ${FETCH_DEFAULT_BRANCH}`,
    );
  }
  const existing = new Set(files);
  return diff(comparison, "--name-only", "-z", "--no-renames", "--diff-filter=a").split("\0")
    .filter((path) => existing.has(path))
    .flatMap((path) =>
      hits.filter(({ rule }) => coversPath(rule, path)).map((hit) => ({ ...hit, path, line: 1 }))
    );
}

export interface Checked {
  breaches: Breach[];
  /** Where the work tree left this ref. Absent for the index. */
  since?: { commit: string; name: string; isHead: boolean };
}

/** In the index, or else in the work tree since the point where it left a commit. */
export function checkRules(
  project: Project,
  { isStaged, ref }: { isStaged: boolean; ref?: string },
): Checked {
  const { checkout } = project;
  const since = isStaged ? undefined : forkPoint(checkout, ref);
  const hits = filterRules(
    ruledLessons(storeOf(project)),
    (rule) => holdsOn(rule, () => [currentBranch(checkout)]),
  )
    .flatMap(({ lesson, rules }) => rules.map((rule) => ({ lesson, rule })));
  const breachesSince = (base: string | undefined): Breach[] => [
    ...addedTexts({ checkout, base, isStaged }, hits.filter(({ rule }) => rule.on === "content")),
    ...changedExisting({ checkout, base, isStaged }, hits.filter(({ rule }) => rule.existing)),
  ];
  const placeOf = ({ rule, path, line }: Breach): string => `${ruleKey(rule)} ${path}:${line}`;
  // What a merge brings in is not this change's.
  const incoming = commitOf(checkout, "MERGE_HEAD");
  const own = incoming ? new Set(breachesSince(incoming).map(placeOf)) : undefined;
  return {
    breaches: breachesSince(since?.commit).filter((breach) => own?.has(placeOf(breach)) ?? true)
      .sort((a, b) => a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1),
    since: since && { ...since, isHead: since.commit === commitOf(checkout, "HEAD") },
  };
}
