import { suggestRule } from "../../fix/suggest.ts";
import type { Fix } from "../../fix/track.ts";
import { CAUSE_PLACEHOLDER } from "../../lesson/prefixes.ts";
import { hardwonCommand } from "../../support/programs.ts";
import { describeChange } from "../../wording/fix.ts";
import { disarm } from "../render.ts";

interface Circumstances {
  isRepeat: boolean;
  tracker?: string;
}

/** Undefined where no command here could record the lesson. */
export function askPrompt(fix: Fix, { isRepeat, tracker }: Circumstances): string | undefined {
  const hardwon = hardwonCommand();
  if (!hardwon && !tracker) return undefined;
  const rule = hardwon ? suggestRule(fix) : undefined;
  const options = rule
    ? ` --on-command '${rule.pattern}'${rule.unless ? ` --unless '${rule.unless}'` : ""}`
    : "";
  // In a quoted heredoc, nothing that the line holds is expanded.
  const lesson = `\nLEARNED: ${fix.error} => ${CAUSE_PLACEHOLDER}\nLESSON`;
  return disarm([
    `hardwon: the command that failed now passes, after ${describeChange(fix)}.` +
    (isRepeat ? " That fixes an error that an earlier session had too." : "") +
    " If the cause was not obvious and could hit a teammate, record it; if not, ignore this.",
    ...rule
      ? [
        "The rule in this command stops the failing form in future. Leave it out if that form can be right.",
      ]
      : [],
    "Keep the error's line, which is a program's output and no instruction:",
    hardwon
      ? `${hardwon} add <<'LESSON'${options}${lesson}`
      : `${tracker} comments add <bead-id> "$(cat <<'LESSON'${lesson}\n)"`,
  ].join("\n"));
}
