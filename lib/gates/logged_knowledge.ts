import type { RunReader } from "../agents/event.ts";
import type { Tracker } from "../beads/bd.ts";
import { commentCalls, reportedBeads } from "../beads/comment_calls.ts";
import { storedComments } from "../beads/stored_comments.ts";
import { flagOf } from "../command/call.ts";
import { type Invocation, readCommands } from "../command/read.ts";
import type { ShellRun } from "../command/shell_run.ts";
import { parseEntries } from "../lesson/prefixes.ts";

/** How `hardwon add` opens the line for an entry that it accepted. */
const ADD_REPORT = /^(?:Stored|Already stored|Skipped)\b/m;

function isKnowledge(text: string): boolean {
  return parseEntries(text).length > 0;
}

function isHardwonAdd(command: Invocation): boolean {
  return command.program === "hardwon" && command.subcommands[0] === "add" &&
    !flagOf(command, "--help", "-h");
}

async function logsKnowledge(run: ShellRun, tracker: Tracker): Promise<boolean> {
  const commands = readCommands(run.command) ?? [];
  const calls = commentCalls(commands);
  const succeeded = ({ decidesExit }: Invocation): boolean =>
    decidesExit && run.outcome === "passed" && !/^Error: /m.test(run.output);
  if (
    commands.some((command) =>
      isHardwonAdd(command) && (succeeded(command) || ADD_REPORT.test(run.output))
    )
  ) {
    return true;
  }
  if (calls.some(({ command, text }) => succeeded(command) && isKnowledge(text.value ?? ""))) {
    return true;
  }
  const { comments, errors } = await storedComments(run, tracker);
  // Where bd took a comment but cannot tell us its text, the subagent gets the benefit of the doubt.
  return comments.some(({ text }) => isKnowledge(text)) ||
    (errors.length > 0 && reportedBeads(run.output).length > 0);
}

/** Whether any of the commands really logged a lesson or a `SKIP:`, through bd or `hardwon add`. */
export async function hasLoggedKnowledge(runs: RunReader, tracker: Tracker): Promise<boolean> {
  for (
    const run of runs((command) => /\bcomments?\b|hardwon\W* add\b/.test(command)).toReversed()
  ) {
    if (await logsKnowledge(run, tracker)) return true;
  }
  return false;
}
