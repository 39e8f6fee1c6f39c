import type { ShellRun } from "../command/shell_run.ts";

const MAY_HIDE_EXIT = /[|;\n]/;
const MAY_COMPLAIN =
  /err|fail|fatal|panic|exception|not found|no such|no matches|denied|refused|rejected|illegal|invalid|unknown|recognized|[a-z]-\w+ ?: |conflict|fault|abort|killed|emerg|\*\*\* |exit status|Node\.js v|Traceback|:\d+:|[×✗✕✖✘●]|not ok|#test_|^\s*(?:E |---- |__+ |\*\* \(|\d+\) |\(eval\)|\S*sh: )/im;

/** A test that needs no parser. Nearly every command that passed ends here. */
export function mayHaveFailed({ outcome, command, output }: ShellRun): boolean {
  if (outcome !== "passed") return outcome === "failed";
  return MAY_HIDE_EXIT.test(command) && MAY_COMPLAIN.test(output);
}
