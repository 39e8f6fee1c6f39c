import { existsSync } from "node:fs";
import { basename } from "node:path";
import process from "node:process";
import { AGENTS } from "../lib/agents/agents.ts";
import type { Project } from "../lib/project/project.ts";
import { planBlock } from "../lib/report/agents_md/export.ts";
import { adviceFor } from "../lib/report/agents_md/readers.ts";
import { replaceFile } from "../lib/support/files.ts";
import { relative } from "../lib/support/paths.ts";
import { plural, shellWord } from "../lib/support/text.ts";
import { isFound } from "./install_options.ts";
import { print, warn } from "./terminal.ts";

/** Resolves to the exit code. */
export function exportBlock(here: Project, given: string | undefined, onlyChecks: boolean): number {
  const { file, target, content, count, leftOut, isCutByCodex } = planBlock(here, given);
  const name = relative(process.cwd(), file);
  if (onlyChecks && content) {
    warn(
      `the block in ${name} is stale. Run: hardwon export --agents-md${
        given ? ` ${shellWord(given)}` : ""
      }`,
    );
    return 1;
  }
  if (content) replaceFile(target, content);
  if (!existsSync(target)) {
    print(`No lesson is a rule yet, so ${name} was not made. See: hardwon rules --help`);
    return 0;
  }
  print(`${name} ${content ? "now has" : "is up to date, with"} ${plural(count, "rule")}.`);
  if (leftOut > 0) {
    warn(
      `${leftOut} more did not fit its 3,000 characters. Shorten some, or take their rules off.`,
    );
  }
  if (onlyChecks) return 0;
  if (!given && basename(file) !== "AGENTS.md") {
    print(`A new AGENTS.md would have hidden ${name} from some agents.`);
  }
  if (isCutByCodex) {
    warn(
      "Codex will not get the block: it reads only 32 KB of this file and those in the folders above it together. Move the block up, or shorten them.",
    );
  }
  print(...AGENTS.filter(isFound).flatMap((agent) => adviceFor(agent, here.checkout, file) ?? []));
  return 0;
}
