import { dirname } from "node:path";
import { asString } from "../../support/json.ts";
import { realPath } from "../../support/paths.ts";
import { isProgram, ownFolder } from "../../support/programs.ts";
import { runProgram } from "../../support/run_program.ts";
import { VERSION } from "../../support/version.ts";
import { portableProgram } from "../install/binaries.ts";
import { hookEntries } from "../install/hook_entries.ts";
import { installCommand, reinstall } from "../install/install.ts";
import { ourEntryIn } from "../install/our_entries.ts";
import { readRecord } from "../install/record.ts";
import { type Registered, wantedEntries } from "../install/registered.ts";
import { type Finding, verdicts } from "./finding.ts";
import { answersSample } from "./sample.ts";

/** A cloned repository's settings could name any program, which doctor must not run. */
function isSafeToRun({ agent, program, scope, path }: Registered): boolean {
  return !program || scope === "user" || dirname(realPath(program)) === ownFolder() ||
    readRecord(path).some((own) =>
      own.path === path &&
      hookEntries(own.after).some((entry) => ourEntryIn(agent, entry)?.path === program)
    );
}

async function releaseOf(program: string): Promise<string | undefined> {
  const options = { cwd: dirname(program), deadline: Date.now() + 5000 };
  const answer = await runProgram(program, ["--version"], options).catch(() => undefined);
  return /^hardwon (\d[\w.-]*)$/m.exec(answer?.stdout ?? "")?.[1];
}

/** Checks the program that a file's entries run. */
export async function checkProgram(registered: Registered, root: string): Promise<Finding> {
  const { ok, warning, error } = verdicts("binaries");
  const { agent, path, program = portableProgram() } = registered;
  const command = installCommand(agent, registered);
  const fix = registered.program ? () => reinstall(agent, root, registered) : undefined;
  if (!isSafeToRun(registered)) {
    return warning(`${program}, which ${path} names, was not run`, `Run: ${command}`);
  }
  if (!isProgram(program)) {
    return error(
      `${program} is missing or not executable`,
      fix ? `Run: ${command}` : "Put hardwon on PATH.",
      fix,
    );
  }
  const release = await releaseOf(program) ?? VERSION;
  const [sampled] = wantedEntries({ ...registered, hooks: ["auto-recall"] }, () => program);
  const isAnswered = await answersSample(asString(sampled?.entry.command), program);
  if (release !== VERSION) {
    return (isAnswered ? warning : error)(
      `${program} is release ${release}, and this is ${VERSION}`,
      `Install the newer one in its place, or remove it and run: ${command}`,
      isAnswered ? undefined : fix,
    );
  }
  return isAnswered ? ok(`${program} answers a sample event`) : error(
    `${program} does not answer a sample event`,
    "Install hardwon again, from its source, archive or package.",
    fix,
  );
}
