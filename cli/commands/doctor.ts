import { AGENTS, DEFAULT_AGENT } from "../../lib/agents/agents.ts";
import { loadSettings } from "../../lib/project/settings.ts";
import type { Finding } from "../../lib/setup/doctor/finding.ts";
import { checkProject } from "../../lib/setup/doctor/project_checks.ts";
import { checkAgent, isRegistered } from "../../lib/setup/doctor/registration_checks.ts";
import { messageOf } from "../../lib/support/errors.ts";
import { oneLine } from "../../lib/support/text.ts";
import type { Arguments, Command } from "../command.ts";
import { chosenAgent, TARGET_OPTIONS } from "../install_options.ts";
import { print, printJson, printStyled, styled, warn } from "../terminal.ts";
import { workspace } from "../workspace.ts";

const COLOURS = { ok: "green", warning: "yellow", error: "red" } as const;

const OPTIONS = {
  fix: { help: "Mend what can be mended without loss" },
  json: { help: "As one JSON object" },
  agent: { ...TARGET_OPTIONS.agent, help: "Only this agent (default: each that has our hooks)" },
};

type Args = Arguments<keyof typeof OPTIONS>;

async function examine(args: Args): Promise<Finding[]> {
  const { root, checkout } = workspace();
  const chosen = chosenAgent(args);
  const agents = chosen ? [chosen] : AGENTS.filter((agent) => isRegistered(agent, checkout));
  const loaded = loadSettings(root);
  const findings: Finding[] = [];
  for (const agent of agents.length > 0 ? agents : [DEFAULT_AGENT]) {
    findings.push(...await checkAgent(agent, checkout, loaded.settings));
  }
  return [...findings, ...await checkProject({ root, checkout }, loaded)];
}

/** Returns the message of each finding that was fixed. */
function fixAll(findings: Finding[]): string[] {
  const fixed: string[] = [];
  for (const { fix, message } of findings) {
    try {
      fix?.();
      if (fix) fixed.push(message);
    } catch (error) {
      warn(`could not fix "${message}": ${messageOf(error)}`);
    }
  }
  return fixed;
}

async function run(args: Args): Promise<number> {
  let findings = await examine(args);
  const fixed = args.has("fix") ? fixAll(findings) : [];
  if (fixed.length > 0) findings = await examine(args);
  const ok = findings.every(({ level }) => level !== "error");
  if (args.has("json")) {
    printJson([{
      ok,
      fixed,
      findings: findings.map(({ fix, ...finding }) => ({ ...finding, fixable: Boolean(fix) })),
    }]);
  } else {
    print(...fixed.map((message) => `Fixed: ${oneLine(message)}`));
    printStyled(findings.flatMap(({ level, check, message, remedy }) => [
      `${styled(COLOURS[level], level.padEnd(7))} ${check}: ${oneLine(message)}`,
      ...remedy ? [`        ${oneLine(remedy)}`] : [],
    ]));
  }
  return ok ? 0 : 1;
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Check that the hooks and the store work, and say how to mend what does not",
  options: OPTIONS,
  isSetup: true,
  examples: ["hardwon doctor", "hardwon doctor --fix"],
  run,
};
