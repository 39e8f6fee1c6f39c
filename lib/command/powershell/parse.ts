/** Parses PowerShell into statements, commands and words. It never fails: what is not closed ends with the line. */

export type WordPart =
  | { kind: "bare" | "quoted" | "variable"; text: string }
  /** Joins the items of an array. */
  | { kind: "comma"; isSpaced: boolean }
  /** A value in brackets is a `group`. Statements in braces are a `block`. */
  | { kind: "group" | "block"; statements: Statement[] };

/** Parts with no space between them, such as `(Get-Location).Path`. */
export type Word = WordPart[];

export interface Stage {
  words: Word[];
  redirects: { operator: string; target?: Word }[];
}

export interface Statement {
  /** What joins it to the statement before: `;`, `&&` or `||`. */
  joint: string;
  isAssigned: boolean;
  pipeline: Stage[];
}

const SPACE = /(?:[^\S\n]|`\r?\n|<#[^]*?(?:#>|$)|#.*)+/y;

/** `$x =`, `[string]$x +=`, `$a, $b =`, and in a foreach `$x in`. */
const ASSIGNMENT =
  /(?:\[[\w.[\]]{1,99}\] *)?\$(?:\{[^}\n]{1,99}\}|[\w:.[\]'"]{1,99})(?:, *\$\w+){0,9}(?: *[-+*/]?=(?!=)\s*| +in\b)/iy;
const KEY = /(?:[\w-]{1,99}|'[^'\n]{0,99}'|"[^"\n]{0,99}") *=/y;
const REDIRECT = /[\d*]?>>?(?:&\d)?/y;
const VARIABLE = /\$(?:\{[^}\n]{1,99}\}|\w+(?::\w+)?|\?)/y;
const BARE = /(?:[^\s'"‘’“”`$|;{}()&,>@]|`[^\r\n]|@(?![('"{]))+|[$@]/y;
const SINGLE_QUOTED = /['‘’]((?:[^'‘’]|['‘’]{2})*)['‘’]?/y;
const HERE_STRING = /@(['"])[ \t]*\r?\n([^]*?)(?:\r?\n\1@|$)/y;
const IN_DOUBLE_QUOTES = /(?:[^"“”`$]|`[^]|["“”]{2})+|\$/y;
const IN_HERE_STRING = /(?:[^`$]|`[^])+|[`$]/y;

const ESCAPES: Record<string, string> = { n: "\n", r: "", t: "\t" };
/** Deeper brackets only separate statements, so that no line can overflow the stack. */
const MAX_DEPTH = 12;

function unescaped(text: string): string {
  return text.replace(/`([^])/g, (_, next: string) => ESCAPES[next] ?? next);
}

class Parser {
  private at = 0;
  private readonly source: string;
  private depth: number;

  constructor(source: string, depth = 0) {
    this.source = source;
    this.depth = depth;
  }

  /** Reads up to the closing bracket, and takes that too. */
  statements(closer?: string, isHashtable = false): Statement[] {
    const statements: Statement[] = [];
    for (let joint = ";"; this.skipSpace() < this.source.length;) {
      if (closer && this.source[this.at] === closer) {
        this.at++;
        break;
      }
      const start = this.at;
      const isAssigned = this.take(isHashtable ? KEY : ASSIGNMENT) !== undefined;
      const pipeline = this.pipeline();
      if (pipeline.length > 0) statements.push({ joint, isAssigned, pipeline });
      const chain = this.take(/(&&|\|\|)\s*/y)?.[1];
      if (chain || pipeline.length > 0) joint = chain ?? ";";
      // A separator, or a bracket that closes nothing.
      if (this.at === start) this.at++;
    }
    return statements;
  }

  private pipeline(): Stage[] {
    const stages: Stage[] = [];
    do {
      const stage = this.stage();
      if (stage.words.length + stage.redirects.length > 0) stages.push(stage);
    } while (this.take(/\s{0,99}\|(?!\|)\s*/y));
    return stages;
  }

  private stage(): Stage {
    const stage: Stage = { words: [], redirects: [] };
    for (this.skipSpace();; this.skipSpace()) {
      const operator = this.take(REDIRECT)?.[0];
      if (operator) {
        this.skipSpace();
        stage.redirects.push({
          operator,
          target: operator.includes("&") ? undefined : this.word(),
        });
        continue;
      }
      const isCall = stage.words.length === 0 && this.take(/&(?!&)/y);
      const word: Word = isCall ? [{ kind: "bare", text: "&" }] : this.word();
      if (word.length === 0) return stage;
      stage.words.push(word);
    }
  }

  private word(): Word {
    const word: Word = [];
    for (let parts; (parts = this.parts(word.length === 0));) {
      for (const part of parts) word.push(part);
      if (parts[0]?.kind === "block") break;
    }
    return word;
  }

  private parts(isFirst: boolean): WordPart[] | undefined {
    const comma = this.take(/[ \t]{0,9},(\s*)/y);
    if (comma) return [{ kind: "comma", isSpaced: comma[0] !== "," }];
    const here = this.take(HERE_STRING);
    if (here?.[1] === '"') return new Parser(here[2] ?? "", this.depth).expandable(IN_HERE_STRING);
    const literal = here?.[2] ?? this.take(SINGLE_QUOTED)?.[1]?.replace(/(['‘’]){2}/g, "$1");
    if (literal !== undefined) return [{ kind: "quoted", text: literal }];
    if (this.take(/["“”]/y)) {
      const parts = this.expandable(IN_DOUBLE_QUOTES);
      this.take(/["“”]/y);
      return parts;
    }
    if (this.source.startsWith("{", this.at) && !isFirst) return undefined;
    const special = this.bracket(/[$@]?\(|@?\{/y) ?? this.variable();
    if (special) return [special];
    const bare = this.take(BARE)?.[0];
    return bare === undefined ? undefined : [{ kind: "bare", text: unescaped(bare) }];
  }

  /** The inside of a text in which variables and `$(…)` count. */
  private expandable(plain: RegExp): WordPart[] {
    const parts: WordPart[] = [{ kind: "quoted", text: "" }];
    for (;;) {
      const special = this.bracket(/\$\(/y) ?? this.variable();
      const text = special ? "" : this.take(plain)?.[0];
      if (text === undefined) return parts;
      const single = plain === IN_DOUBLE_QUOTES ? text.replace(/(`[^])|(["“”]){2}/g, "$1$2") : text;
      parts.push(special ?? { kind: "quoted", text: unescaped(single) });
    }
  }

  private bracket(opener: RegExp): WordPart | undefined {
    const opened = this.depth < MAX_DEPTH ? this.take(opener)?.[0] : undefined;
    if (!opened) return undefined;
    this.depth++;
    const statements = this.statements(opened.endsWith("(") ? ")" : "}", opened === "@{");
    this.depth--;
    return { kind: opened.endsWith("(") ? "group" : "block", statements };
  }

  private variable(): WordPart | undefined {
    const text = this.take(VARIABLE)?.[0];
    return text ? { kind: "variable", text } : undefined;
  }

  private skipSpace(): number {
    this.take(SPACE);
    return this.at;
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source) ?? undefined;
    if (match) this.at = pattern.lastIndex;
    return match;
  }
}

export function parsePowerShell(line: string): Statement[] {
  return new Parser(line).statements();
}
