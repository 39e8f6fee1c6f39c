import { basename } from "node:path";
import { isWrapper, type ShellWord, type SimpleCommand, simpleCommands } from "../support/shell.ts";
import { fitsPattern } from "../support/wildcard.ts";

function textsOf(words: ShellWord[]): string[] {
  return words.map(({ written }) => written ?? "");
}

function patternWords(pattern: string): string[] {
  const [command] = simpleCommands(pattern) ?? [];
  return command ? textsOf([...command.wrappers, ...command.words]) : [];
}

/** The command as typed, and as each wrapper before it would start it. */
function readings({ wrappers, words }: SimpleCommand): string[][] {
  const wrapped = wrappers.flatMap((word, at) =>
    isWrapper(word) ? [[...wrappers.slice(at), ...words]] : []
  );
  return [words, ...wrapped].map(textsOf);
}

function fits([program, ...args]: string[], [wanted, ...wantedArgs]: string[]): boolean {
  if (!program || !wanted || !fitsPattern(basename(program), basename(wanted))) return false;
  const rest = args.values();
  return wantedArgs.every((pattern) => {
    for (let next = rest.next(); !next.done; next = rest.next()) {
      if (fitsPattern(next.value, pattern)) return true;
    }
    return false;
  });
}

/** Parses a shell line once, and then tells for any pattern whether the line would run it. */
export function commandMatcher(line: string): (pattern: string) => boolean {
  const commands = (simpleCommands(line) ?? []).flatMap(readings);
  return (pattern) => {
    const wanted = patternWords(pattern);
    return commands.some((words) => fits(words, wanted));
  };
}

/** Why a pattern would match nothing, or everything. Undefined where it is fine. */
export function commandPatternProblem(pattern: string): string | undefined {
  const unquoted = pattern.replace(/'[^']*'|"[^"]*"|\\./g, "_");
  if (/['"]/.test(unquoted)) return "could match nothing: a quote is not closed";
  if (/[|&;<>()`\n]|(?:^|\s)#/.test(unquoted)) {
    return "could match nothing: a pattern is one program and its words, without |, &&, ; or a redirection";
  }
  if (/^\s*\w+=/.test(unquoted)) {
    return "could match nothing: start with the program, not with a variable";
  }
  if (/^\s*[\^-]|\\[sSwdb]|\w\.[*+]\S|\w\.\+|\s\.[*+]\s|[^\s$]\$\s*$/.test(pattern)) {
    return "could match nothing: its first word is the program, and there are no regular expressions";
  }
  const words = patternWords(pattern);
  if (words.length === 0) return "could match nothing: it names no program";
  return words.every((word) => /^[*/]*$/.test(word)) ? "would match every command" : undefined;
}
