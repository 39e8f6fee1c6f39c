import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { ACTIVE, pathIn } from "../../store/files.ts";
import { storeOf } from "../../store/store.ts";
import { dirname, join, realPath } from "../../support/paths.ts";
import { isProgram, ownFolder } from "../../support/programs.ts";
import { runProgram } from "../../support/run_program.ts";
import { portableProgram } from "../install/binaries.ts";
import { hookEntries } from "../install/hook_entries.ts";
import { installCommand, reinstall } from "../install/install.ts";
import { ourEntryIn } from "../install/our_entries.ts";
import { readRecord } from "../install/record.ts";
import type { Registered } from "../install/registered.ts";
import { type Finding, findingsOf } from "./finding.ts";

/** A cloned repository's settings could name any program, which doctor must not run. */
function isSafeToRun({ agent, program, scope, path }: Registered): boolean {
  return !program || scope === "user" || dirname(realPath(program)) === ownFolder() ||
    readRecord(path).some((own) =>
      own.path === path &&
      hookEntries(own.after).some((entry) => ourEntryIn(agent, entry)?.path === program)
    );
}

/** Checks the program that a file's entries run. */
export async function checkProgram(registered: Registered, root: string): Promise<Finding> {
  const { ok, warning, error } = findingsOf("binaries");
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

  const isAnswered = await answersSample(program);

  return isAnswered ? ok(`${program} answers a sample event`) : error(
    `${program} does not answer a sample event`,
    "Install hardwon again, from its source, archive or package.",
    fix,
  );
}

const LESSON = "The postgres migration needs lock_timeout, or it blocks checkout";
const HOMES = [
  "HOME",
  "USERPROFILE",
  "XDG_DATA_HOME",
  "CLAUDE_PROJECT_DIR",
  "XDG_CONFIG_HOME",
  "XDG_STATE_HOME",
  "XDG_CACHE_HOME",
];
const WAIT_MS = 5000;

/** Whether a program's `auto-recall` brings a lesson for a prompt. */
async function answersSample(program: string): Promise<boolean> {
  const cwd = mkdtempSync(join(tmpdir(), "hardwon-sample-"));
  try {
    const store = storeOf({ root: cwd, checkout: cwd });
    mkdirSync(store.folder, { recursive: true });
    writeFileSync(pathIn(store, ACTIVE), JSON.stringify({ content: LESSON }));
    const prompt = "Write a postgres migration for refunds";
    const { stdout } = await runProgram(program, ["hook", "auto-recall"], {
      cwd,
      input: JSON.stringify({
        hook_event_name: "UserPromptSubmit",
        session_id: "sample",
        cwd,
        prompt,
      }),
      deadline: Date.now() + WAIT_MS,
      env: {
        ...Object.fromEntries(HOMES.map((name) => [name, cwd])),

        HARDWON_DISABLE: "",
      },
    });
    return stdout.includes(LESSON);
  } catch {
    return false;
  } finally {
    // Windows may still hold the folder open, which says nothing about the binary.
    await rm(cwd, { recursive: true }).catch(() => {});
  }
}
