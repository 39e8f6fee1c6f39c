/** The entry in a project's own settings, which any teammate's agent runs, on any system, with or without hardwon. */

import { COMMITTED } from "../project/catalogue.ts";

/**
 * The shell line cannot see a plugin's binary, so this notice must be true for plugin users too.
 */
const NO_BINARY =
  "This project keeps lessons and rules for coding agents with hardwon. Unless its plugin is installed here, they do not apply by themselves: see .lavra/README.md";
const NO_BINARY_REPLY = JSON.stringify({
  systemMessage: NO_BINARY,
  additionalContext: NO_BINARY,
  hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: NO_BINARY },
});

const LOOK_UP = 'PATH="$PATH:$HOME/.local/bin"; command -v hardwon';
const POWERSHELL_LOOK_UP = "Get-Command hardwon, $HOME/.local/bin/hardwon -ErrorAction Ignore";

/**
 * Copilot runs `powershell` on Windows. A client that knows no such field may still hand `command` to
 * PowerShell, so that has its shell syntax in quotes, and ends well where there is no sh.
 */
export function committedLines(
  args: string[],
  event: string,
): { command: string; powershell: string } {
  const words = ["hook", ...args, COMMITTED];
  // Lavra's check-memory.sh deletes each committed hook whose command has one of the names whole.
  const run = `"$(${LOOK_UP})" ${
    words.map((word) => word.replace(/(?<=^\w+)-/, "\\-")).join(" ")
  } 2>/dev/null`;
  const isStart = event === "SessionStart";
  const script = isStart
    ? `'${run} || (${LOOK_UP}) >/dev/null || echo "$0"' '${NO_BINARY_REPLY}'`
    : `'${run}'`;
  return {
    command: `sh -c ${script}; exit 0`,
    powershell: `try { & @(${POWERSHELL_LOOK_UP})[0] ${words.join(" ")} } catch {${
      isStart ? ` '${NO_BINARY_REPLY}' ` : ""
    }}; exit 0`,
  };
}
