/** What was typed after a failure. Nothing here says that any of it was the fix. */

import { type Invocation, readCommands } from "../command/read.ts";
import type { ShellRun } from "../command/shell_run.ts";
import type { Failure } from "../failure/read.ts";

/** A line as it was typed, without secrets. */
export interface TypedLine {
  text: string;
  /** From the project's root. Absent at the root, and where the transcript does not say. */
  folder?: string;
}

export interface Sequel {
  failed: TypedLine;
  steps: TypedLine[];
  /** The next line in which the program that failed ran without an error, if that came soon. */
  passed?: TypedLine;
}

const MAX_STEPS = 5;
const AN_EDIT = "(an edit)";

/** With its subcommands, since `git status` is no other try at `git push`. */
function programOf({ program, subcommands }: Invocation): string {
  return [program, ...subcommands].join(" ");
}

/** Follows the steps of one context. */
export class Sequels {
  private open: { sequel: Sequel; programs: string[] }[] = [];

  /** The sequel of a failure, which grows with the steps that follow. */
  start(failed: TypedLine, { commands }: Failure): Sequel {
    const sequel = { failed, steps: [] };
    this.open.push({ sequel, programs: commands.map(programOf) });
    return sequel;
  }

  afterEdit(): void {
    for (const { sequel: { steps } } of this.open) {
      if (steps.length < MAX_STEPS && steps.at(-1)?.text !== AN_EDIT) steps.push({ text: AN_EDIT });
    }
  }

  /** `typed` is a function, since redacting a line is slow and few lines are needed. */
  afterRun(run: ShellRun, hasFailed: boolean, line: () => TypedLine): void {
    if (this.open.length === 0) return;
    const ran = hasFailed || run.outcome !== "passed" ? [] : readCommands(run.command) ?? [];
    const passed = new Set(
      ran.filter(({ isFedByPipe, isCaptured }) => !isFedByPipe && !isCaptured).map(programOf),
    );
    this.open = this.open.filter(({ sequel, programs }) => {
      if (programs.some((program) => passed.has(program))) sequel.passed = line();
      else if (sequel.steps.length < MAX_STEPS) return sequel.steps.push(line());
      return false;
    });
  }
}
