import type { ParsedScript, Word, WordPart } from "unbash";

export interface ShellWord {
  /** The word's value, or undefined where only running the command would tell. */
  value?: string;
  /** Texts that the value is certain to contain. */
  fragments: string[];
  /** The value, with whatever is not literal as it was typed. */
  written: string;
  /** With its quotes, where it comes from a line. */
  typed?: string;
}

export function literal(text: string): ShellWord {
  return { value: text, fragments: [text], written: text };
}

export function textsOf(words: ShellWord[]): string[] {
  return words.map(({ written }) => written);
}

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

export function toShellWord(word: Word): ShellWord {
  if (word.text.startsWith("~")) {
    return {
      fragments: word.parts ? [] : [word.value.replace(/^~[^/]*/, "")],
      written: word.value,
      typed: word.text,
    };
  }
  const pieces = word.parts?.flatMap((part) => piecesOf(part, false)) ?? [word.value];
  const fragments = pieces.filter((piece) => piece !== undefined);
  const value = fragments.length === pieces.length ? fragments.join("") : undefined;
  return { fragments, value, written: value ?? word.value, typed: word.text };
}
