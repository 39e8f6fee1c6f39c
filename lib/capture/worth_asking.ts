/** Which errors are worth a request for a lesson. */

import type { Diagnostic } from "../failure/generic.ts";
import { fitsAny, type Form } from "../failure/lines.ts";

/** Errors about the machine rather than the work, which a teammate is likely to meet too. */
export const MACHINE_ERRORS: Form[] = [
  {
    form:
      /command not found|^\S*sh: (?:\d+: )?\S+: not found|is not recognized as|executable (?:file )?(?:not found|doesn't exist)|(?:locate|find) executable|failed to spawn|spawn \S+ ENOENT|is not installed|linker `\S+` not found/i,
    sample: "bash: protoc: command not found",
  },
  {
    form:
      /(?:no module named|cannot find (?:module|package)|cannot load such file --|no package called) ['"‘]?[\w@]|error while loading shared libraries|externally-managed-environment/i,
    sample: "ModuleNotFoundError: No module named 'yaml'",
  },
  {
    form:
      /permission denied(?!:$)|operation not permitted|\bE(?:ACCES|PERM)\b|access is denied|authentication failed|not logged in|must be logged in/i,
    sample: "mkdir: /opt/x: Permission denied",
  },
  {
    form:
      /\bECONNREFUSED\b|connection refused|(?:cannot|could not|couldn't|failed to|unable to) connect|\bEADDRINUSE\b|address already in use/i,
    sample: "Cannot connect to the Docker daemon",
  },
  {
    form:
      /(?:unknown|unrecogni[sz]ed|illegal|invalid|unexpected|no such) (?:\w+ )?(?:flag|option|arguments?:? '?-)|flag provided but not defined/i,
    sample: "unknown flag: --stat",
  },
  { form: /no matches found/, sample: "zsh: no matches found: *.ts" },
];

/** What the history says about an error. */
export interface Precedent {
  /** Another conversation has had it too. */
  isRepeat: boolean;
  timesAsked: number;
}

/** A conflict comes back with each rebase, and has no cause to record. */
const MERGE_CONFLICT = /^CONFLICT|could not apply/;

/** An error is asked about once when it is new, and once more when another session has it. */
export function isWorthAsking(
  { kind, text, hasOwnCause }: Diagnostic,
  { isRepeat, timesAsked }: Precedent,
): boolean {
  if (kind === "look" || kind === "guess" || MERGE_CONFLICT.test(text)) return false;
  const isAboutMachine = fitsAny(MACHINE_ERRORS, text);
  // A red test or a compiler's finding is everyday work, also when it comes again.
  const isAboutCode = kind === "code" || (kind === "test" && !hasOwnCause);
  return isRepeat
    ? timesAsked < 2 && (isAboutMachine || !isAboutCode)
    : timesAsked === 0 && isAboutMachine && !isAboutCode;
}
