/** What Copilot's reports say about a command, which may end calls after the one that started it. */

import { tmpdir } from "node:os";
import type { ShellRun } from "../../command/shell_run.ts";
import { headAndTail } from "../../support/text.ts";
import { outcomeOf } from "../dialect.ts";
import { readSideFile } from "../side_file.ts";

const STATUS = /\n?<[^<>\n]*\bshellId: ([^\s<>]+)[^<>\n]*>\s*$/;
const SAVED =
  /^Output too large to read at once .*?Saved to: (.*copilot-tool-output-[\w-]+\.txt)\n/;

export interface Report extends Pick<ShellRun, "output" | "outcome"> {
  shellId: string;
}

/** A report ends in a line about its shell. */
export function parseReport(text: string): Report {
  const lastLine = Math.max(0, text.trimEnd().lastIndexOf("\n"));
  const [status = "", shellId = ""] = STATUS.exec(text.slice(lastLine)) ?? [];
  const code = /exit code (\d+)>/.exec(text.slice(lastLine))?.[1];
  const saved = SAVED.exec(text)?.[1];
  const output = saved ? readSideFile(saved, tmpdir()) : text.slice(0, text.length - status.length);
  // Without its file, a long output's preview would be judged in place of the whole.
  const outcome = output === undefined ? "unknown" : outcomeOf(code && Number(code));
  return { shellId, output: output?.replace(STATUS, "") ?? "", outcome };
}

export const SHELL_READERS = ["read_bash", "read_powershell"];

/** The commands of one context that are still running. */
export class Shells {
  private readonly running = new Map<string, ShellRun>();

  /** The run as it stands after a report. Without a command, the report goes on from an earlier one. */
  after(text: string, command?: string): ShellRun | undefined {
    const { shellId, output, outcome } = parseReport(text);
    const earlier = command === undefined ? this.running.get(shellId) : { command, output: "" };
    if (!earlier) return undefined;
    const run = {
      command: earlier.command,
      output: headAndTail(`${earlier.output}\n${output}`, 30_000),
      outcome,
    };
    if (outcome === "unknown") this.running.set(shellId, run);
    else this.running.delete(shellId);
    return run;
  }
}
