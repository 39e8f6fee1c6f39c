/** The command with which an agent records a lesson about an error. */

export const PERSONAL_OFFER =
  "This error has come in your other projects too. If its cause is this machine, put --personal after add.";

/** In a quoted heredoc, nothing that the error's line holds is expanded. */
export function heredoc(error: string, remedy: string, options = ""): string {
  return `<<'LESSON'${options}\nLEARNED: ${error} => ${remedy}\nLESSON`;
}

export function ruleOptions(rule: { pattern: string; unless?: string } | undefined): string {
  return (rule ? ` --on-command '${rule.pattern}'` : "") +
    (rule?.unless ? ` --unless '${rule.unless}'` : "");
}
