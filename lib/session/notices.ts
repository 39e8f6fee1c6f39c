import { redact } from "../secrets/redact.ts";
import { hardwonCommand } from "../support/programs.ts";
import { excerpt } from "../support/text.ts";

/** One line that tells the user what went wrong, why, and which subcommand helps. */
export function failureNotice(what: string, cause: string, remedy = "doctor"): string {
  const command = hardwonCommand();
  const why = excerpt(redact(cause.slice(0, 2000)), 300).replace(/\.$/, "");
  return `hardwon: ${what}: ${why}.${command ? ` Run: ${command} ${remedy}` : ""}`;
}
