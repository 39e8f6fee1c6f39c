/** The simple commands of a shell line. Nothing is run or expanded. */

import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import type { Command, ParsedScript, SyntaxNode } from "unbash";
import defer * as unbash from "unbash";
import { type ShellWord, textsOf, toShellWord } from "./word.ts";

/** Where a command stands in its line. */
export interface Placement {
  /** The variables that are set for it alone. */
  env: Record<string, ShellWord>;
  /** Where the `cd` commands before it went, in turn, since the last one that is not literal. */
  moves: string[];
  /** A `cd` before it went to a folder that only running the line would tell. */
  isFolderUnknown: boolean;
  /** It stands after `||`, or in a branch of an `if` or a `case`. */
  mayBeSkipped: boolean;
  /** It stands in a loop, a function or the like, and so may run any number of times. */
  mayRepeat: boolean;
  isFedByPipe: boolean;
  /** It stands in `$(…)` or the like, so the line does not print its output. */
  isCaptured: boolean;
  /** If the whole line succeeded, this command ran and succeeded. */
  decidesExit: boolean;
  /** The files that its output is redirected to. */
  redirects: { target: ShellWord; appends: boolean }[];
  /** What it reads, or for a group what that prints, where the line holds that text. */
  input?: string;
}

export interface SimpleCommand extends Placement {
  words: ShellWord[];
}

const MAX_LINE_LENGTH = 512 * 1024;
const MAX_COMMANDS = 5000;
const MAX_NESTING = 16;
/** For each of these, the parser may read the rest of the line again. */
const OPENER = /[$<>]\(|<</g;
const MAX_CHARACTERS_READ = 50_000_000;
const REPEATING = ["For", "ArithmeticFor", "While", "Select", "Function"];

function envOf({ prefix }: Command): Record<string, ShellWord> {
  return Object.fromEntries(
    prefix.flatMap((item) =>
      item.type === "Assignment" && item.value.type === "Word"
        ? [[item.name, toShellWord(item.value)]]
        : []
    ),
  );
}

function wordsOf({ name, args }: Command): ShellWord[] {
  return (name ? [name, ...args] : []).map((word) =>
    word.type === "Word" ? toShellWord(word) : { fragments: [], written: word.text }
  );
}

function ownInput({ redirects }: Command): string | undefined {
  const last = redirects.findLast(({ type }) => type !== "Redirect");
  return last?.type === "HereDoc" ? last.body.text : last?.target?.value;
}

/** What `echo` or `printf` prints, as far as its words say. */
export function printedBy([name, ...args]: ShellWord[]): string | undefined {
  if (name?.written !== "echo" && name?.written !== "printf") return undefined;
  return textsOf(args).join(" ").replace(/\\[nrt]/g, (escape) => escape === "\\t" ? "\t" : "\n");
}

/** What `cat <<EOF`, `echo` or a group of them hands on. */
function literalOutput(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "Command") {
    return node.name?.text === "cat" ? ownInput(node) : printedBy(wordsOf(node));
  }
  const parts = node ? childrenOf(node).flatMap((child) => literalOutput(child) ?? []) : [];
  return parts.length > 0 ? parts.join("\n") : undefined;
}

function redirectsOf(node: SyntaxNode): Placement["redirects"] {
  if (node.type !== "Command" && node.type !== "Redirected") return [];
  return node.redirects.flatMap((redirect) =>
    redirect.type === "Redirect" && /^&?>[>|]?$/.test(redirect.operator) && redirect.target
      ? [{ target: toShellWord(redirect.target), appends: redirect.operator.endsWith(">>") }]
      : []
  );
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  // Many of a node's fields are computed on demand, and only its JSON form lists them all.
  const values: unknown[] = Object.values((node as { toJSON?(): object }).toJSON?.() ?? node);
  return values.flat().filter((value): value is SyntaxNode =>
    typeof value === "object" && value !== null
  );
}

/** The commands of a last statement that only `&&` joins. */
function decidingCommands(script: ParsedScript): readonly SyntaxNode[] {
  const last = script.commands.at(-1);
  if (!last || last.background || script.errors?.length) return [];
  if (last.command.type !== "AndOr") return [last.command];
  return last.command.operators.includes("||") ? [] : last.command.commands;
}

/** Where the shell is, and where `cd -` and `popd` would take it. */
interface Location extends Pick<Placement, "moves" | "isFolderUnknown"> {
  previous?: Location;
}

const UNKNOWN_LOCATION: Location = { moves: [], isFolderUnknown: true };

/** The location after a command, which may be a `cd`. */
function locationAfter({ name, args }: Command, now: Location): Location {
  if (name?.text === "popd") return now.previous ?? UNKNOWN_LOCATION;
  if (name?.text !== "cd" && name?.text !== "pushd") return now;
  const target = args.at(-1);
  if (target?.text === "-") return { ...now.previous ?? UNKNOWN_LOCATION, previous: now };
  const belowHome = /^"?(?:~|\$HOME|\$\{HOME\})(\/[\w./-]*)?"?$/.exec(target?.text ?? "~");
  const folder = belowHome
    ? homedir() + (belowHome[1] ?? "")
    : target?.type === "Word"
    ? toShellWord(target).value
    : undefined;
  if (folder === undefined) return { ...UNKNOWN_LOCATION, previous: now };
  return {
    moves: [...now.moves, folder].slice(-MAX_NESTING),
    isFolderUnknown: now.isFolderUnknown && !isAbsolute(folder),
    previous: now,
  };
}

/** The children that run only on some condition other than that all went well so far. */
function conditionalIn(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "AndOr") {
    return node.commands.filter((_, at) => node.operators[at - 1] === "||");
  }
  return node.type === "If" || node.type === "Case" ? childrenOf(node) : [];
}

/** In the order of the text. Undefined for a line that is too long or too deeply nested to read. */
export function simpleCommands(line: string): SimpleCommand[] | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  if ((line.match(OPENER)?.length ?? 0) * line.length > MAX_CHARACTERS_READ) return undefined;
  const script = unbash.parse(line);
  const deciding = new Set(decidingCommands(script));
  const found: SimpleCommand[] = [];
  let isReadable = !script.errors?.some(({ message }) => message.includes("depth"));
  const feeders = new Map<SyntaxNode, SyntaxNode | undefined>();
  let location: Location = { moves: [], isFolderUnknown: false };
  const visit = (
    node: SyntaxNode,
    depth: number,
    mayRepeat: boolean,
    mayBeSkipped: boolean,
  ): void => {
    if (depth > MAX_NESTING || found.length > MAX_COMMANDS) isReadable = false;
    if (!isReadable) return;
    if (node.type === "Pipeline") {
      node.commands.slice(1).forEach((stage, at) => feeders.set(stage, node.commands[at]));
    }
    const isCommand = node.type === "Command";
    const redirects = redirectsOf(node);
    if ((isCommand && node.name) || redirects.length > 0) {
      found.push({
        words: isCommand ? wordsOf(node) : [],
        env: isCommand ? envOf(node) : {},
        input: isCommand ? ownInput(node) ?? literalOutput(feeders.get(node)) : literalOutput(node),
        redirects,
        moves: location.moves,
        isFolderUnknown: location.isFolderUnknown,
        mayBeSkipped,
        mayRepeat,
        decidesExit: deciding.has(node),
        isFedByPipe: feeders.has(node),
        isCaptured: depth > 0,
      });
    }
    const before = location;
    const conditional = new Set(conditionalIn(node));
    for (const child of childrenOf(node)) {
      const childDepth = depth + (child.type === "Script" ? 1 : 0);
      visit(
        child,
        childDepth,
        mayRepeat || REPEATING.includes(node.type),
        mayBeSkipped || conditional.has(child),
      );
    }
    if (node.type === "Subshell" || node.type === "Script") location = before;
    if (isCommand) location = locationAfter(node, location);
  };
  visit(script, 0, false, false);
  return isReadable ? found : undefined;
}
