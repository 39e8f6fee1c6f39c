import { nowInSeconds, toSeconds } from "../lib/support/time.ts";

export interface Option {
  /** What its value is called. A switch has none. */
  value?: string;
  help: string;
  /** It may be given several times. */
  repeats?: boolean;
  /** Options that cannot be combined with this one, and an option that it needs. */
  conflicts?: string[];
  needs?: string;
}

export const SINCE = { value: "WHEN", help: "Only since then: 12h, 7d, 4w or a date" };

export interface Command<Name extends string = string> {
  summary: string;
  /** The positional arguments, as the usage line shows them. */
  operands?: string;
  options: Record<Name, Option>;
  /** Further lines for its help. */
  notes?: string[];
  examples: string[];
  /** The command manages the registrations itself, so it needs no warning about broken ones. */
  isSetup?: boolean;
  /** Resolves to the exit code, or to nothing for 0. */
  run(args: Arguments<Name>): Promise<number | void> | number | void;
}

/** The command was typed wrongly. Exits 2, with a pointer to its help. */
export class UsageError extends Error {}

/** A command's arguments, with checked access. */
export class Arguments<Name extends string = never> {
  readonly operands: string[];
  /** The values of each option that was given. A switch has none. */
  private readonly values: Map<string, string[]>;

  constructor(operands: string[], values: Map<string, string[]>) {
    this.operands = operands;
    this.values = values;
  }

  has(name: Name): boolean {
    return this.values.has(name);
  }

  text(name: Name): string | undefined {
    return this.texts(name)[0];
  }

  texts(name: Name): string[] {
    return this.values.get(name) ?? [];
  }

  count(name: Name): number | undefined {
    const text = this.text(name);
    if (text !== undefined && !/^[1-9]\d{0,8}$/.test(text)) {
      throw new UsageError(`--${name} takes a whole number from 1, not "${text}".`);
    }
    return text === undefined ? undefined : Number(text);
  }

  /** Unix seconds, from a date or a span before now. */
  time(name: Name): number | undefined {
    const text = this.text(name);
    const [, count, unit = ""] = /^(\d+) ?([hdw])$/i.exec(text ?? "") ?? [];
    const hours = { h: 1, d: 24, w: 168 }[unit.toLowerCase()];
    const time = hours ? nowInSeconds() - Number(count) * hours * 3600 : toSeconds(text);
    if (text !== undefined && time === 0) {
      throw new UsageError(
        `--${name} takes a span such as 12h, 7d or 4w, or a date such as 2026-03-09, not "${text}".`,
      );
    }
    return text === undefined ? undefined : time;
  }

  choice<T extends string>(name: Name, choices: readonly T[]): T | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : oneOf(name, text, choices);
  }

  someOperands(what: string): string[] {
    if (this.operands.length === 0) throw new UsageError(`give at least one ${what}.`);
    return this.operands;
  }

  onlyOperand(what: string): string {
    const [operand, ...more] = this.operands;
    if (operand === undefined || more.length > 0) throw new UsageError(`give exactly one ${what}.`);
    return operand;
  }

  /** Throws if operands were given to a mode that takes none. */
  refuseOperands(mode: Name): void {
    if (this.has(mode) && this.operands.length > 0) {
      throw new UsageError(`--${mode} cannot be used with "${this.operands[0]}".`);
    }
  }
}

export function oneOf<T extends string>(option: string, text: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === text.trim().toLowerCase());
  if (!choice) throw new UsageError(`--${option} takes ${choices.join(", ")}; not "${text}".`);
  return choice;
}

export const DRY_RUN: Option = { help: "Show what would change, and change nothing" };
