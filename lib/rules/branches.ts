/** What a command does to branches. A branch is known or unknown, and never guessed. */

import { flagOf } from "../command/call.ts";
import { type Invocation, onlyReads } from "../command/read.ts";
import { textsOf } from "../command/word.ts";
import { once } from "../support/once.ts";
import { EVERY_BRANCH } from "./rule.ts";

/** A branch's name, "" where HEAD is on none, or undefined where the line does not tell. */
export type Branch = string | undefined;

/** What git says about a repository as it is before the line runs. */
export interface Repository {
  branch(): string;
  previousBranch(): string;
  /** The values of a setting. */
  config(key: string): string[];
  /** Whether `git checkout NAME` would restore a file. */
  isFile(name: string): boolean;
}

/** Where HEAD is at some point of a line. Git is asked only once a rule needs to know. */
export interface Head {
  current(): Branch;
  previous(): Branch;
  /** The line made the branch from another one, which git's settings do not show yet. */
  hasNewUpstream?: boolean;
}

export const UNKNOWN_HEAD: Head = { current: () => undefined, previous: () => undefined };

/** A repository that the line itself starts has none of the project's branches. */
export const FOREIGN_HEAD: Head = { current: () => "", previous: () => "" };

export function headOf(repository: Repository): Head {
  return { current: once(repository.branch), previous: once(repository.previousBranch) };
}

/** What `git checkout` or `git switch` leaves HEAD on. */
function switchedTo(invocation: Invocation, before: Head, repository: Repository): Branch {
  const { subcommands: [verb], operands: [target, ...files] } = invocation;
  const created = flagOf(invocation, "-b", "-B", "--create", "--force-create", "--orphan")?.value;
  if (created) return created.value;
  if (flagOf(invocation, "--detach")) return "";
  if (!target || files.length > 0) return before.current();
  const name = target.value;
  if (name === "-" || name === "@{-1}") return before.previous();
  if (name === undefined || name.includes("@{")) return undefined;
  if (flagOf(invocation, "--track")) return name.replace(/^[^/]*\//, "");
  return name === "HEAD" || (verb === "checkout" && repository.isFile(name))
    ? before.current()
    : name;
}

/** Any tool says so with one of these words, as `gh pr checkout` does. */
const MAY_SWITCH = /^(?:checkout|co|switch|branch)$/;

/** Whether a command may move HEAD in a way that we do not read. */
function mayMoveHead(invocation: Invocation): boolean {
  const { program, subcommands, operands } = invocation;
  const [verb, second] = subcommands;
  if (program !== "git") {
    return !onlyReads(invocation) &&
      [...subcommands, ...textsOf(operands)].slice(0, 2).some((word) => MAY_SWITCH.test(word));
  }
  return verb === "bisect" || (verb === "stash" && second === "branch") ||
    (verb === "branch" && flagOf(invocation, "--move", "-M") !== undefined) ||
    ((verb === "rebase" || verb === "symbolic-ref") && operands.length > 1);
}

export function headAfter(invocation: Invocation, before: Head, repository: Repository): Head {
  const { program, subcommands: [verb], operands, mayBeSkipped } = invocation;
  if (mayMoveHead(invocation)) return UNKNOWN_HEAD;
  if (
    program !== "git" || (verb !== "switch" && verb !== "checkout") ||
    flagOf(invocation, "--", "--patch", "-p")
  ) return before;
  const target = once(() => switchedTo(invocation, before, repository));
  const stays = (): boolean => target() === before.current();
  return {
    current: () => mayBeSkipped && !stays() ? undefined : target(),
    previous: () => stays() ? undefined : before.current(),
    hasNewUpstream: operands.length > 0 &&
      flagOf(invocation, "-b", "-B", "--create", "--force-create") !== undefined,
  };
}

const ASKS_FOR_CURRENT =
  /\$\( *git (?:branch --show-current|rev-parse --abbrev-ref HEAD|symbolic-ref --short HEAD) *\)/g;

/** The branches on the remote that a push changes, by its words and by git's settings. */
function pushedTo(invocation: Invocation, head: Head, repository: Repository): Branch[] {
  const { operands, flags } = invocation;
  if (flagOf(invocation, "--all", "--mirror")) return [EVERY_BRANCH];
  const setting = (key: string): string | undefined =>
    flags.filter(({ name }) => name === "-c").map(({ value }) => value?.written.split("=") ?? [])
      .findLast(([name]) => name?.toLowerCase() === key.toLowerCase())?.[1] ??
      repository.config(key).at(-1);
  const withoutPrefix = (ref: string): string => ref.replace(/^(?:refs\/)?heads\//, "");
  const upstreamOrOwn = (name: Branch): Branch => {
    if (!name || !["upstream", "tracking"].includes(setting("push.default") ?? "")) return name;
    if (name === head.current() && head.hasNewUpstream) return undefined;
    return withoutPrefix(setting(`branch.${name}.merge`) ?? name);
  };
  const destinationOf = (refspec: string): Branch => {
    if (refspec === ":") return EVERY_BRANCH;
    const name = withoutPrefix(refspec.replace(/^\+|^.*:/, ""));
    if (name === "HEAD" || name === "@") return head.current();
    const known = name.replace(ASKS_FOR_CURRENT, (asked) => head.current() ?? asked);
    if (/[$`]/.test(known)) return undefined;
    return refspec.includes(":") || flagOf(invocation, "--delete") ? known : upstreamOrOwn(known);
  };

  const given = textsOf(operands.slice(flagOf(invocation, "--repo") ? 0 : 1));
  if (given.length > 0) return given.map(destinationOf);
  if (flagOf(invocation, "--tags")) return [];
  const own = `branch.${head.current()}`;
  const remote = operands[0]?.written ?? setting(`${own}.pushremote`) ??
    setting("remote.pushdefault") ?? setting(`${own}.remote`) ?? "origin";
  const configured = repository.config(`remote.${remote}.push`);
  if (configured.length > 0) return configured.map(destinationOf);
  return setting("push.default") === "matching" ? [EVERY_BRANCH] : [upstreamOrOwn(head.current())];
}

/** A push changes the branches that it goes to, `git branch` those that it names, and all else the current one. */
export function changedBranches(
  invocation: Invocation,
  head: Head,
  repository: Repository,
): Branch[] {
  const { program, subcommands: [verb], operands } = invocation;
  if (program === "git" && verb === "push") return pushedTo(invocation, head, repository);
  if (
    program === "git" && verb === "branch" && operands.length > 0 &&
    flagOf(invocation, "--delete", "--force")
  ) {
    return (flagOf(invocation, "--delete") ? operands : operands.slice(0, 1)).map(({ value }) =>
      value
    );
  }
  return [head.current()];
}
