import { existsSync } from "node:fs";
import { flagOf, readCall } from "../command/call.ts";
import type { Invocation } from "../command/read.ts";
import { literal, type ShellWord } from "../command/word.ts";
import { BEAD_ID } from "../lesson/bead_id.ts";
import { resolve } from "../support/paths.ts";
import { TRACKERS } from "./presence.ts";

type Text = Omit<ShellWord, "written">;

/** A command that would add a comment, were it run. */
export interface CommentCall {
  command: Invocation;
  /** bd or br, or undefined where a variable names it. */
  program?: string;
  /** As typed, so perhaps partial. Undefined where it is not literal. */
  bead?: string;
  /** Exactly what bd would store, as far as the command shows it. */
  text: Text;
  /** The flags that choose another database. */
  databaseFlags: string[];
}

const DATABASE_FLAGS = ["--db", "--directory", "--database"];

function joined(words: ShellWord[]): Text {
  const values = words.map(({ value }) => value);
  const isLiteral = values.length > 0 && !values.includes(undefined);
  return {
    value: isLiteral ? values.join(" ") : undefined,
    fragments: words.flatMap((word) => word.fragments),
  };
}

function toCommentCall(command: Invocation): CommentCall | undefined {
  const program = command.program || undefined;
  if (program !== undefined && !TRACKERS.includes(program)) return undefined;
  const call = program ? command : readCall([literal("bd"), ...command.words.slice(1)]);
  const [noun, verb] = call.operands.map(({ value }) => value);
  const saysAdd = verb === "add";
  // bd refuses `comment add ID`, and br refuses `comment ID`, so neither adds a comment.
  const adds = noun === "comments" ? saysAdd : noun === "comment" && saysAdd === (program === "br");
  if (!adds || flagOf(call, "--help")) return undefined;

  const [bead, ...words] = call.operands.slice(saysAdd ? 2 : 1);
  let text: Text = flagOf(call, "--message")?.value ?? joined(words);
  if (flagOf(call, "--stdin", "--file")) text = { fragments: [] };
  // Whether `bd comments add` keeps the words after the first depends on its version.
  if (saysAdd && program !== "br" && words.length > 1) {
    text = { fragments: words[0]?.fragments ?? [] };
  }
  const databaseFlags = DATABASE_FLAGS.flatMap((name) => {
    const flag = flagOf(call, name);
    return flag?.value?.value ? [flag.written, flag.value.value] : [];
  });
  return { command, program, bead: bead?.value, text, databaseFlags };
}

export function commentCalls(commands: Invocation[]): CommentCall[] {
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
  // The agent may report its folder after the `cd` already, and applying the `cd` again then leads
  // nowhere.
  const moved = resolve(cwd, ...command.moves);
  return existsSync(moved) ? moved : cwd;
}

/** A folder of the project whose beads the call wrote to. */
export function targetFolder(call: CommentCall, cwd: string): string {
  const [flag, value] = call.databaseFlags;
  const chosen = flag === "--database" ? undefined : value;
  return resolve(workingFolder(call, cwd), chosen ?? call.command.env.BEADS_DIR?.value ?? ".");
}
