import { dirname } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import type { HookName } from "../../project/catalogue.ts";
import { realPath } from "../../support/paths.ts";
import { isProgram, ownFolder } from "../../support/programs.ts";
import { runProgram } from "../../support/run_program.ts";
import { VERSION } from "../../support/version.ts";
import { hookEntries } from "../install/hook_entries.ts";
import { installCommand } from "../install/install.ts";
import { ourHookIn } from "../install/our_entries.ts";
import { readRecord } from "../install/record.ts";
import { type Finding, verdicts } from "./finding.ts";
import { portableBinary, type Registered, reinstall } from "./registered.ts";
import { runSample, sampleFor, withSampleProject } from "./samples.ts";

/** A cloned repository's settings could name any program, which doctor must not run. */
function isSafeToRun(agent: Agent, { path, file }: Registered): boolean {
  return !path || !file || file.scope === "user" || dirname(realPath(path)) === ownFolder() ||
    // Install replaces every such entry, so one in its record is one that it wrote.
    readRecord(file.path).some((own) =>
      own.path === file.path &&
      hookEntries(own.after).some((entry) => ourHookIn(agent, entry)?.path === path)
    );
}

function answersSample(agent: Agent, hook: HookName, binary: string): Promise<boolean> {
  return withSampleProject((folder) => runSample(sampleFor(agent, hook), binary, folder))
    .then(({ isRight }) => isRight, () => false);
}

async function releaseOf(binary: string): Promise<string | undefined> {
  const options = { cwd: dirname(binary), deadline: Date.now() + 5000 };
  const { stdout } = await runProgram(binary, ["--version"], options);
  return /^[\w-]+ (\d[\w.-]*)$/m.exec(stdout)?.[1];
}

export async function checkBinaries(
  agent: Agent,
  root: string,
  all: Registered[],
): Promise<Finding[]> {
  const { ok, warning, error } = verdicts("binaries");
  const byBinary = new Map(all.map((found) => [found.path ?? portableBinary(found.hook), found]));
  const findings: Finding[] = [];
  for (const [binary, found] of byBinary) {
    const { hook, file, path } = found;
    const remedy = `Run: ${installCommand(agent, file)}`;
    const fix = file && path ? () => reinstall(agent, root, file) : undefined;
    if (!isSafeToRun(agent, found)) {
      findings.push(warning(`${binary}, which ${file?.path} names, was not run`, remedy));
    } else if (!isProgram(binary)) {
      findings.push(
        error(
          `${binary} is missing or not executable`,
          path ? remedy : "Put the six binaries on PATH.",
          fix,
        ),
      );
    } else if (!await answersSample(agent, hook, binary)) {
      findings.push(
        error(
          `${binary} does not answer a sample event`,
          "Install hardwon again, from its source, archive or package.",
          fix,
        ),
      );
    } else {
      const release = await releaseOf(binary) ?? VERSION;
      if (release === VERSION) continue;
      findings.push(warning(
        `${binary} is release ${release}, and this is ${VERSION}`,
        `Install the newer one in its place, or remove it and run: ${installCommand(agent, file)}`,
      ));
    }
  }
  return findings.length > 0 || byBinary.size === 0
    ? findings
    : [ok(`all ${byBinary.size} answer a sample event`)];
}
