import { coversGlob, mayOverlap } from "../support/glob.ts";
import { excerpt, oneLine, shellWord } from "../support/text.ts";
import { commandPatternProblem } from "./command_pattern.ts";
import { canSpareCommand, sparesEveryCommand } from "./exceptions.ts";
import { filePatternProblem } from "./file_pattern.ts";
import { hasTellingWord, requestMatcher } from "./prompt_pattern.ts";
import { MAX_PATTERN_LENGTH, NARROWING_NAMES, type Rule } from "./rule.ts";

const EVERY_FILE = /^\*\*(?:\/\*)?$|^\*$/;

function commandProblem(pattern: string): string | undefined {
  return /^mcp_/.test(pattern)
    ? "is the name of an MCP tool, which no rule sees. Deny it in your agent's own permissions, such as permissions.deny in Claude Code"
    : commandPatternProblem(pattern);
}

function contentProblem(pattern: string): string | undefined {
  if (/[\r\n]/.test(pattern)) return "could match nothing: a text is looked for within one line";
  return /[^\s*]/.test(pattern) ? undefined : "would match every change";
}

const PROBLEMS: Record<string, (value: string) => string | undefined> = {
  "on-command": commandProblem,
  "on-file": filePatternProblem,
  "on-content": contentProblem,
  "on-prompt": (words) =>
    !hasTellingWord(words)
      ? "would match nearly every request: give a word that names its subject"
      : /[*|\\]/.test(words)
      ? "takes plain words, which must all be in the request. Repeat the option for other words"
      : undefined,
  "in": (glob) => EVERY_FILE.test(glob) ? undefined : filePatternProblem(glob),
  "unless": (text) => text.trim() === "" ? "spares nothing: it is empty" : undefined,
  "branch": (glob) =>
    /^[^\s~^:]+$/.test(glob)
      ? undefined
      : "could match nothing: give a branch's name, with * for any text",
};

/** Why a rule would match nothing, or everything. Undefined where it is fine. */
export function ruleProblem(rule: Rule): string | undefined {
  const options = [
    ...rule.on === "always" ? [] : [[`on-${rule.on}`, rule.pattern]],
    ...NARROWING_NAMES.flatMap((name) => rule[name]?.map((value) => [name, value]) ?? []),
  ];
  for (const [option = "", value = ""] of options) {
    const problem = value.length > MAX_PATTERN_LENGTH
      ? `is past the limit of ${MAX_PATTERN_LENGTH} characters`
      : PROBLEMS[option]?.(value);
    if (problem) return `--${option} "${excerpt(value, 80)}" ${problem}`;
  }
  return undefined;
}

const REGULAR_EXPRESSION =
  /\\[.()[\]{}+?|^$*bsSwd]|\w\.[*+]\S|\s\.[*+]\s|^\^\w|\[\w-\w\w?|^\(?[\w.]+(?:\|[\w.]+)+\)?$|\(\?[:!=i]/;

function literalForm(expression: string): string {
  return expression.replace(/^\^|\$$|\\b/g, "").replace(/\\s[*+]?/g, " ").replace(
    /(?:(?<!\\)\.|\\[Swd]|\[[^\]]*\])[*+]/g,
    "*",
  ).replace(/\\(.)/g, "$1");
}

const REF_PREFIX =
  /^(?:refs\/heads\/|(?:refs\/)?remotes\/[^/]+\/|origin\/|upstream\/(?=(?:main|master)$))/;

/** A rule compares a branch's plain name, so a remote's name or a list would never fit. */
function branchProblem(glob: string): string | undefined {
  if (/^!|[?[]|^HEAD$/.test(glob)) {
    return `--branch "${excerpt(glob, 80)}" fits no branch: give its name, with * for any text`;
  }
  const names = glob.replace(/^[{(](.*)[})]$/, "$1").split(/[,|]/).map((name) =>
    name.replace(REF_PREFIX, "")
  );
  const form = names.filter(Boolean).map((name) => `--branch ${shellWord(oneLine(name))}`).join(
    " ",
  );
  return names.length === 1 && names[0] === glob
    ? undefined
    : `--branch "${excerpt(glob, 80)}" fits no branch. Write: ${form}`;
}

/** Why a rule that is well formed still cannot hold as it reads. Such a rule does no harm where it is stored. */
export function whyIdle(
  { on, pattern, in: places, unless = [], branch = [] }: Rule,
): string | undefined {
  const aboutBranch = branch.map(branchProblem).find(Boolean);
  if (aboutBranch) return aboutBranch;
  if (on === "content" && REGULAR_EXPRESSION.test(pattern)) {
    return `--on-content takes a literal text with * for any part, and no regular expression. ${
      pattern.includes("|")
        ? "Repeat the option for each text"
        : `Write: --on-content ${shellWord(oneLine(literalForm(pattern)))}`
    }`;
  }
  const files = (on === "command" || on === "prompt") &&
    places?.find((glob) => /\*\.[\w{]/.test(glob));
  if (files) {
    return `--in "${excerpt(files, 80)}" names files, but a ${
      on === "prompt" ? "session" : on
    } runs in a folder`;
  }
  const apart = on === "file" && places?.find((glob) => !mayOverlap(glob, pattern));
  if (apart) return `--in "${excerpt(apart, 80)}" has no file that "${excerpt(pattern, 80)}" names`;
  const sparesAll = on === "prompt"
    ? unless.some(requestMatcher(pattern))
    : on === "command"
    ? sparesEveryCommand(pattern, unless)
    : coversGlob(unless, on === "file" ? pattern : "**") ||
      places?.every((glob) => coversGlob(unless, glob));
  return unless.length > 0 && sparesAll
    ? `--unless ${unless.map((text) => `"${excerpt(text, 80)}"`).join(", ")} would spare everything`
    : undefined;
}

/** Whether an exception is of the rule's kind, and can spare something that the rule stops. */
export function canSpare({ on, pattern, in: places }: Rule, exception: string): boolean {
  if (on === "command") return canSpareCommand(pattern, exception);
  if (on === "prompt") return hasTellingWord(exception) && !/^-|[*/]/.test(exception);
  const isGlob = !filePatternProblem(exception) && !/^-|^[^/]*\s/.test(exception);
  return on !== "always" && isGlob && (on !== "file" || mayOverlap(pattern, exception)) &&
    (places?.some((glob) => mayOverlap(glob, exception)) ?? true);
}
