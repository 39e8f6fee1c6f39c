import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { BEAD_ID } from "../lesson/bead_id.ts";
import { programOf, type ShellWord, type SimpleCommand } from "../support/shell.ts";
import { TRACKERS } from "./presence.ts";

/** A command that would add a comment, were it run. */
export interface CommentCall {
  command: SimpleCommand;
  /** bd or br, or undefined where a variable names it. */
  program?: string;
  /** As typed, so perhaps partial. Undefined where it is not literal. */
  bead?: string;
  /** Exactly what bd would store, as far as the command shows it. */
  text: ShellWord;
  /** The flags that choose another database. */
  databaseFlags: string[];
}

const DATABASE_FLAGS = ["--db", "-C", "--directory", "--database"];
const MESSAGE_FLAGS = ["-m", "--message", "--content"];
const FILE_FLAGS = ["-f", "--file"];
const FLAGS_WITH_VALUE = [
  ...DATABASE_FLAGS,
  ...MESSAGE_FLAGS,
  ...FILE_FLAGS,
  ..."-s --status --assignee -r --reason --notes --title -p --priority".split(" "),
  ..."-a --author --actor --format --dolt-auto-commit --mem-profile --lock-timeout".split(" "),
];
const NOT_LITERAL: ShellWord = { fragments: [] };

export interface Arguments {
  positionals: ShellWord[];
  flags: Map<string, ShellWord>;
}

/** Sorts bd's arguments, of which any may be unknown, into flags and the rest. */
export function sortArguments({ words }: SimpleCommand): Arguments {
  const positionals: ShellWord[] = [];
  const flags = new Map<string, ShellWord>();
  const rest = words.slice(1).values();
  for (const word of rest) {
    const start = word.value ?? word.fragments[0] ?? "";
    const [, name, inline] = /^(--?[a-zA-Z][\w-]*)(?:=([^]*))?$/.exec(start) ?? [];
    if (word.value === "--") return { positionals: [...positionals, ...rest], flags };
    if (name === undefined) positionals.push(word);
    else if (inline !== undefined) {
      flags.set(name, { fragments: [inline], value: word.value && inline });
    } else flags.set(name, FLAGS_WITH_VALUE.includes(name) && rest.next().value || NOT_LITERAL);
  }
  return { positionals, flags };
}

function joined(words: ShellWord[]): ShellWord {
  const values = words.map(({ value }) => value);
  const isLiteral = values.length > 0 && !values.includes(undefined);
  return {
    value: isLiteral ? values.join(" ") : undefined,
    fragments: words.flatMap((word) => word.fragments),
  };
}

function toCommentCall(command: SimpleCommand): CommentCall | undefined {
  const program = programOf(command);
  if (program !== undefined && !TRACKERS.includes(program)) return undefined;
  const { positionals, flags } = sortArguments(command);
  const [noun, verb] = positionals.map(({ value }) => value);
  const has = (...names: string[]): boolean => names.some((name) => flags.has(name));
  const saysAdd = verb === "add";
  // `bd comment add ID` and `br comment ID` are both refused.
  const adds = noun === "comments" ? saysAdd : noun === "comment" && saysAdd === (program === "br");
  if (!adds || has("-h", "--help")) return undefined;

  const [bead, ...words] = positionals.slice(saysAdd ? 2 : 1);
  let text = MESSAGE_FLAGS.map((name) => flags.get(name)).find(Boolean) ?? joined(words);
  if (has("--stdin", ...FILE_FLAGS)) text = NOT_LITERAL;
  // Whether `bd comments add` keeps the words after the first depends on its version.
  if (saysAdd && program !== "br" && words.length > 1) {
    text = { fragments: words[0]?.fragments ?? [] };
  }
  const databaseFlags = DATABASE_FLAGS.flatMap((name) => {
    const value = flags.get(name)?.value;
    return value ? [name, value] : [];
  });
  return { command, program, bead: bead?.value, text, databaseFlags };
}

export function commentCalls(commands: SimpleCommand[]): CommentCall[] {
  return commands.flatMap((command) => toCommentCall(command) ?? []);
}

/** In JSON, what follows the id depends on whether this version sorts its keys. */
const SUCCESS = new RegExp(
  `(?:Comment added|Added comment) to (${BEAD_ID})|` +
    `"issue_id": ?"(${BEAD_ID})",\\s*"(?:author|schema_version|text)"`,
  "gu",
);

/** The bead of each comment that the output reports as added, as text or as JSON. */
export function reportedBeads(output: string): string[] {
  return [...output.matchAll(SUCCESS)].map((match) => match[1] ?? match[2] ?? "");
}

/** bd takes an id without its prefix, or just the start of its hash. */
export function isSameBead(typed: string, full: string): boolean {
  const isChild = full.split(".").length > typed.split(".").length;
  return !isChild && (full.startsWith(typed) || full.includes(`-${typed}`));
}

/** The folder that the call ran in, as far as the line shows it. */
export function workingFolder({ command }: CommentCall, cwd: string): string {
  // The agent may report its folder as it is after the move, which then leads nowhere.
  const moved = resolve(cwd, ...command.moves);
  return existsSync(moved) ? moved : cwd;
}

/** A folder of the project whose beads the call wrote to. */
export function targetFolder(call: CommentCall, cwd: string): string {
  const [flag, value] = call.databaseFlags;
  const chosen = flag === "--database" ? undefined : value;
  return resolve(workingFolder(call, cwd), chosen ?? call.command.env.BEADS_DIR ?? ".");
}
