/** Sorts a program's words into subcommands, flags and operands. */

import { OTHER_NAMES, type Program, PROGRAMS } from "./programs.ts";
import { literal, type ShellWord } from "./word.ts";

export interface Flag {
  /** The last of its spellings, where the program is known. */
  name: string;
  written: string;
  value?: ShellWord;
  /** The word after a flag that no table lists. It may be the value, and is an operand too. */
  next?: ShellWord;
  /** It belongs before the subcommand, as git's `-C` does. */
  isGlobal?: boolean;
}

export interface Call {
  /** As typed, from the program on. */
  words: ShellWord[];
  /** Without its folder and version. Empty where it is not literal. */
  program: string;
  subcommands: string[];
  flags: Flag[];
  operands: ShellWord[];
}

const NAME = /^[a-zA-Z][\w:.-]*$/;
const FLAG = /^--?[^\s-]/;
/** What may be several flags of a program that no table lists. */
const BUNDLE = /^-(?:[a-zA-Z]{2,5}|[a-zA-Z]\d+)$/;

/** In whichever program, these take no value. */
const SWITCH =
  /^--(?:no-.*|verbose|quiet|silent|force|yes|all|fix|write|check|watch|dry-run|help)$/;

export function programRow(program: string): Program {
  return Object.hasOwn(PROGRAMS, program) ? PROGRAMS[program] ?? {} : {};
}

const spellingsByList = new Map<string, Map<string, string>>();

/** The name that a list knows this spelling by, with its `=` or `?`. */
export function listedAs(list: string | undefined, spelling: string): string | undefined {
  if (!list?.includes(spelling)) return undefined;
  const names = spellingsByList.get(list) ?? new Map(
    list.split(" ").flatMap((entry) => {
      const spellings = entry.split("|");
      return spellings.map((each) => [each.replace(/[=?]$/, ""), spellings.at(-1) ?? ""]);
    }),
  );
  spellingsByList.set(list, names);
  return names.get(spelling);
}

/** A program's name, and the subcommands that the name implies. */
function namesOf({ value, fragments, written }: ShellWord): string[] {
  const path = value ?? (written.includes("*") ? written : fragments.at(-1)?.match(/\/.*/)?.[0]);
  const name = (path ?? "").replace(/^[^]*\//, "").replace(/(?<=.)@[^@]*$|\.(?:exe|cmd|bat)$/i, "");
  return OTHER_NAMES.find(([form]) => form.test(name))?.[1] ?? [name];
}

/** The table's entry for a flag, by the longest subcommand that lists it. */
function lookUp(
  { program, subcommands }: Call,
  written: string,
): (Flag & { takes?: string }) | undefined {
  const { flags = {} } = programRow(program);
  const scopes = subcommands.map((_, at) => subcommands.slice(0, at + 1).join(" ")).reverse();
  for (const scope of [...scopes.length > 0 ? scopes : ["^"], "*"]) {
    const entry = Object.hasOwn(flags, scope) ? listedAs(flags[scope], written) : undefined;
    if (!entry) continue;
    const takes = /[=?]$/.exec(entry)?.[0];
    return { name: takes ? entry.slice(0, -1) : entry, written, takes, isGlobal: scope === "^" };
  }
  return undefined;
}

/** The part of a word after its first characters. */
function rest({ value, written }: ShellWord, from: number): ShellWord {
  return value === undefined ? { fragments: [], written: written.slice(from) } : literal(
    value.slice(from),
  );
}

/** The flags in one word, and whether the last took the next word as its value. */
function flagsIn(call: Call, word: ShellWord, next?: ShellWord): [Flag[], usesNext: boolean] {
  const text = word.written;
  const [long = ""] = text.split("=", 1);
  const isLong = text.startsWith("--") || programRow(call.program).hasSingleDash ||
    !(BUNDLE.test(text) || lookUp(call, text.slice(0, 2)));
  const spellings = isLong ? [long] : [...text.slice(1, 12)].map((letter) => `-${letter}`);
  const flags: Flag[] = [];
  for (const [at, written] of spellings.entries()) {
    const listed = lookUp(call, written);
    const flag = listed ?? { name: written, written };
    const end = isLong ? long.length : at + 2;
    const hasValue = end < text.length &&
      (isLong || listed?.takes || /[\d=]/.test(text[end] ?? ""));
    if (hasValue) {
      return [[...flags, { ...flag, value: rest(word, text[end] === "=" ? end + 1 : end) }], false];
    }
    if (listed?.takes === "=") return [[...flags, { ...flag, value: next }], true];
    const mayTakeNext = !listed && !SWITCH.test(written) && end >= text.length && next &&
      !FLAG.test(next.written);
    flags.push(mayTakeNext ? { ...flag, next } : flag);
  }
  return [flags, false];
}

/** What a word adds to the subcommands, or undefined where it is an operand. */
function asSubcommand(call: Call, word: ShellWord): string[] | undefined {
  const { subcommands, groups, impliesRun } = programRow(call.program);
  const [first, second] = call.subcommands;
  const mayBeValue = (operand: ShellWord): boolean =>
    call.flags.slice(-8).some(({ next }) => next === operand);
  if (!subcommands || second || call.operands.length > 8) return undefined;
  if (!NAME.test(word.written) || !call.operands.every(mayBeValue)) return undefined;
  if (first) return listedAs(groups, first) ? [word.written] : undefined;
  const listed = listedAs(subcommands, word.written);
  if (listed) return [listed];
  if (mayBeValue(word)) return undefined;
  return impliesRun ? ["run", word.written] : [word.written];
}

/** Git has short ways to say `--force`. */
function withImpliedFlags(call: Call): Call {
  if (call.program !== "git") return call;
  const [verb] = call.subcommands;
  const named = (...names: string[]): Flag[] => names.map((name) => ({ name, written: name }));
  if (verb === "push" && call.operands.some(({ written }) => written.startsWith("+"))) {
    const operands = call.operands.map((word) =>
      word.written.startsWith("+") ? rest(word, 1) : word
    );
    return { ...call, operands, flags: [...call.flags, ...named("--force")] };
  }
  const isForcedDeletion = (flag: Flag): boolean => verb === "branch" && flag.name === "-D";
  return {
    ...call,
    flags: call.flags.flatMap((flag) =>
      isForcedDeletion(flag) ? named("--delete", "--force") : flag
    ),
  };
}

/** With `maxOperands`, it stops before a further operand, and `words` has only what was read. */
export function readCall(words: ShellWord[], maxOperands = Infinity): Call {
  const [program = "", ...subcommands] = words[0] ? namesOf(words[0]) : [];
  const call: Call = { words, program, subcommands, flags: [], operands: [] };
  const { flags, passesOn = !flags } = programRow(program);
  let readsFlags = true;
  for (let at = 1, word = words[1]; word; word = words[++at]) {
    if (readsFlags && word.written === "--") {
      call.flags.push({ name: "--", written: "--" });
      readsFlags = passesOn && maxOperands === Infinity;
    } else if (readsFlags && FLAG.test(word.written)) {
      const [found, usesNext] = flagsIn(call, word, words[at + 1]);
      call.flags.push(...found);
      if (usesNext) at++;
    } else {
      const added = readsFlags ? asSubcommand(call, word) : undefined;
      if (added) call.subcommands.push(...added);
      else if (call.operands.length < maxOperands) call.operands.push(word);
      else return { ...call, words: words.slice(0, at) };
    }
  }
  return withImpliedFlags(call);
}

export function flagOf({ flags }: Call, ...names: string[]): Flag | undefined {
  return flags.findLast(({ name }) => names.includes(name));
}
