import { homedir } from "node:os";
import { basename } from "node:path";
import {
  type Command,
  parse,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";

export interface ShellWord {
  /** The word's value, or undefined where only running the command would tell. */
  value?: string;
  /** Texts that the value is certain to contain. */
  fragments: string[];
  /** The value, with whatever is not literal as it was typed. */
  written?: string;
}

export interface SimpleCommand {
  words: ShellWord[];
  /** The words before it, such as `sudo -u app`. */
  wrappers: ShellWord[];
  /** The variables that are set for it alone, where literal. */
  env: Record<string, string>;
  /** Where the `cd` commands before it went, in turn, since the last one that is not literal. */
  moves: string[];
  /** It stands in a loop, a function or the like, and so may run any number of times. */
  mayRepeat: boolean;
  isFedByPipe: boolean;
  /** If the whole line succeeded, this command ran and succeeded. */
  decidesExit: boolean;
}

const MAX_LINE_LENGTH = 512 * 1024;
const MAX_NESTING = 16;
/** For each of these, the parser may read the rest of the line again. */
const OPENER = /\(|\$\{|<</g;
const MAX_CHARACTERS_READ = 20_000_000;
const REPEATING = ["For", "ArithmeticFor", "While", "Select", "Function"];
const SHELL = /(?:^|\/)(?:ba|z|da)?sh$/;

/** The text of `$(cat <<'EOF' … EOF)`, which is how agents most often write a long argument. */
function quotedHeredoc(script: ParsedScript | undefined): string | undefined {
  const command = script?.commands.length === 1 ? script.commands[0]?.command : undefined;
  if (command?.type !== "Command" || command.name?.text !== "cat") return undefined;
  const [only, ...more] = [...command.prefix, ...command.suffix];
  if (only?.type !== "HereDoc" || only.operator !== "<<" || only.descriptor) return undefined;
  return only.delimiter?.quoted && more.length === 0
    ? only.body.text.replace(/(?<!\n)\n+$/, "")
    : undefined;
}

function piecesOf(part: WordPart, isQuoted: boolean): (string | undefined)[] {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "DoubleQuoted":
      return part.parts.flatMap((child) => piecesOf(child, true));
    case "CommandExpansion":
      return [isQuoted ? quotedHeredoc(part.script) : undefined];
    default:
      return [undefined];
  }
}

function toShellWord(word: Word): ShellWord {
  if (word.text.startsWith("~")) {
    return {
      fragments: word.parts ? [] : [word.value.replace(/^~[^/]*/, "")],
      written: word.value,
    };
  }
  const pieces = word.parts?.flatMap((part) => piecesOf(part, false)) ?? [word.value];
  const fragments = pieces.filter((piece) => piece !== undefined);
  const value = fragments.length === pieces.length ? fragments.join("") : undefined;
  return { fragments, value, written: value ?? word.value };
}

function literalEnv({ prefix }: Command): Record<string, string> {
  return Object.fromEntries(prefix.flatMap((item) => {
    if (item.type !== "Assignment" || item.value.type !== "Word") return [];
    const { value } = toShellWord(item.value);
    return value === undefined ? [] : [[item.name, value]];
  }));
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
  if (!last || last.background) return [];
  if (last.command.type !== "AndOr") return [last.command];
  return last.command.operators.includes("||") ? [] : last.command.commands;
}

/** The text that `bash -c` or `eval` would run, as far as it is literal. */
function innerLine(words: ShellWord[]): string | undefined {
  const shellAt = words.findIndex(({ value }) => SHELL.test(value ?? ""));
  const flagAt = words.findIndex(({ value }, at) => at > shellAt && /^-[a-z]*c$/.test(value ?? ""));
  const isShell = shellAt >= 0 && flagAt >= 0 && unwrap(words)[0] === words[shellAt];
  const line = words[0]?.value === "eval"
    ? words.slice(1)
    : isShell
    ? words.slice(flagAt + 1, flagAt + 2)
    : [];
  return line.map(({ value, fragments }) => value ?? `${fragments.join("${_}")}\${_}`).join(" ") ||
    undefined;
}

/** Programs that run the rest of their words, each with its options that take a value. */
const WRAPPERS = new Map(Object.entries({
  env: "-u -C --unset --chdir",
  sudo: "-u -g -C -D -h -p --user --group",
  doas: "-u",
  timeout: "-s -k --signal --kill-after",
  xargs: "-I -d -a -E",
  exec: "-a",
  time: "-f -o",
  stdbuf: "-i -o -e",
  npx: "-p --package",
  bunx: "-p --package",
  command: "",
  nice: "",
  ionice: "",
  nohup: "",
  setsid: "",
}));

export function isWrapper({ value = "" }: ShellWord): boolean {
  return WRAPPERS.has(basename(value));
}

const OPTION_OR_SETTING = /^(?:-|\w+=|[\d.]+[smhd]?$)/;

/** The command that wrappers such as `env X=1` and `timeout 5` would run. */
function unwrap(words: ShellWord[], depth = 0): ShellWord[] {
  const [first, ...rest] = words;
  const name = basename(first?.value ?? "");
  const takesValue = WRAPPERS.get(name)?.split(" ");
  const onlyLooksUp = name === "command" && /^-[vV]$/.test(rest[0]?.value ?? "");
  if (!takesValue || onlyLooksUp || depth > MAX_NESTING) return words;
  const start = rest.findIndex(({ value, fragments }, at) =>
    !OPTION_OR_SETTING.test(value ?? fragments[0] ?? "-") &&
    !takesValue.includes(rest[at - 1]?.value || "none")
  );
  return start < 0 ? [] : unwrap(rest.slice(start), depth + 1);
}

/** The moves that hold after a command, which may be a `cd`. */
function movesAfter({ name, args }: Command, moves: string[]): string[] {
  if (name?.text === "popd") return moves.slice(0, -1);
  if (name?.text !== "cd" && name?.text !== "pushd") return moves;
  const target = args.at(-1);
  if (target?.type !== "Word" || target.text === "-") return [];
  const belowHome = /^"?(?:~|\$HOME|\$\{HOME\})(\/[\w./-]*)"?$/.exec(target.text)?.[1];
  const folder = belowHome ? homedir() + belowHome : toShellWord(target).value;
  return folder === undefined ? [] : [...moves, folder].slice(-MAX_NESTING);
}

/**
 * Every simple command that a shell line holds, in the order of the text. Nothing is run or
 * expanded. Undefined for a line that is too long or too deeply nested to read.
 */
export function simpleCommands(line: string, nesting = 0): SimpleCommand[] | undefined {
  if (line.length > MAX_LINE_LENGTH) return undefined;
  if ((line.match(OPENER)?.length ?? 0) * line.length > MAX_CHARACTERS_READ) return undefined;
  const script = parse(line);
  const deciding = new Set(decidingCommands(script));
  const found: SimpleCommand[] = [];
  let isReadable = !script.errors?.some(({ message }) => message.includes("depth"));
  const piped = new Set<SyntaxNode>();
  let moves: string[] = [];
  const visit = (node: SyntaxNode, depth: number, inLoop: boolean): void => {
    if (depth > MAX_NESTING) isReadable = false;
    if (!isReadable) return;
    if (node.type === "Pipeline") node.commands.slice(1).forEach((stage) => piped.add(stage));
    if (node.type === "Command" && node.name) {
      const words = [node.name, ...node.args].map((word) =>
        word.type === "Word" ? toShellWord(word) : { fragments: [] }
      );
      const mayRepeat = inLoop || words.some(({ value }) => value === "xargs");
      const decidesExit = deciding.has(node) && !script.errors?.length;
      const own = unwrap(words);
      found.push({
        words: own,
        wrappers: words.slice(0, words.length - own.length),
        env: literalEnv(node),
        moves,
        mayRepeat,
        decidesExit,
        isFedByPipe: piped.has(node),
      });
      const inner = innerLine(words);
      const nested = inner ? simpleCommands(inner, depth + 4) : [];
      if (!nested) isReadable = false;
      for (const command of nested ?? []) {
        found.push({
          ...command,
          moves: [...moves, ...command.moves],
          mayRepeat: true,
          decidesExit: false,
        });
      }
      moves = movesAfter(node, moves);
    }
    const movesOutside = moves;
    for (const child of childrenOf(node)) {
      visit(
        child,
        depth + (child.type === "Script" ? 1 : 0),
        inLoop || REPEATING.includes(node.type),
      );
    }
    if (node.type === "Subshell" || node.type === "Script") moves = movesOutside;
  };
  visit(script, nesting, false);
  return isReadable ? found : undefined;
}

/** The program's name without its folder, or undefined where it is not literal. */
export function programOf({ words }: SimpleCommand): string | undefined {
  const name = words[0]?.value ?? words[0]?.fragments.at(-1)?.match(/\/.*/)?.[0];
  return name?.slice(name.lastIndexOf("/") + 1);
}
