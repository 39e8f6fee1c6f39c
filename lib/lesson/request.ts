/** The command with which an agent records a lesson about an error. */

import { CAUSE_PLACEHOLDER } from "./prefixes.ts";

export const PERSONAL_OFFER =
  "This error has come in your other projects too. If its cause is this machine, put --personal after add.";

export const RULE_WARNING =
  "The rule in this command stops the failing form in future. Leave it out if that form can be right.";

/** In a quoted heredoc, nothing that the error's line holds is expanded. `add` refuses it until the blank is filled. */
export function heredoc(error: string, options = ""): string {
  return `<<'LESSON'${options}\nLEARNED: ${error} => ${CAUSE_PLACEHOLDER}\nLESSON`;
}

export function ruleOptions(rule: { pattern: string; unless?: string } | undefined): string {
  return (rule ? ` --on-command '${rule.pattern}'` : "") +
    (rule?.unless ? ` --unless '${rule.unless}'` : "");
}
