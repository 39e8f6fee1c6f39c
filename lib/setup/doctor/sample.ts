/** One event for a registered line to answer, in a project of its own. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ACTIVE, pathIn, storeOf } from "../../store/files.ts";
import { runProgram } from "../../support/run_program.ts";

const LESSON = "The postgres migration needs lock_timeout, or it blocks checkout";
const HOMES = ["HOME", "CLAUDE_PROJECT_DIR", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"];
const WAIT_MS = 5000;

/** Whether a shell line that runs `auto-recall` brings a lesson for a prompt. */
export async function answersSample(line: string, program: string): Promise<boolean> {
  const cwd = mkdtempSync(join(tmpdir(), "hardwon-sample-"));
  try {
    const store = storeOf(cwd);
    mkdirSync(store.folder, { recursive: true });
    writeFileSync(pathIn(store, ACTIVE), JSON.stringify({ content: LESSON }));
    const prompt = "Write a postgres migration for refunds";
    const { stdout } = await runProgram("/bin/sh", ["-c", line], {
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
        PATH: `${dirname(program)}:/usr/bin:/bin`,
        HARDWON_DISABLE: "",
      },
    });
    return stdout.includes(LESSON);
  } catch {
    return false;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
