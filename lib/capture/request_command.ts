/** The command with which an agent records a lesson about an error. */

import { CAUSE_PLACEHOLDER } from "../lesson/prefixes.ts";
import type { Shell } from "../support/system.ts";

export const PERSONAL_OFFER =
  "This error has come in your other projects too. If its cause is this machine, put --personal after add.";

/** PowerShell 5 would else pass the text on as ASCII. */
const IN_UTF8 = "$OutputEncoding = [Text.UTF8Encoding]::new($false)";

/** A command that gets the lesson on its input, where nothing is expanded. `add` refuses it until the blank is filled. */
export function withLessonAsInput(
  command: string,
  error: string,
  shell: Shell,
): string {
  const lesson = `LEARNED: ${error} => ${CAUSE_PLACEHOLDER}`;
  return shell === "sh"
    ? `${command} <<'LESSON'\n${lesson}\nLESSON`
    : `${IN_UTF8}; @'\n${lesson}\n'@ | ${command}`;
}
