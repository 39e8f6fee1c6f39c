import { hookStats } from "../../lib/memory/hook_stats.ts";
import { catchUpWithGit } from "../../lib/memory/safety.ts";
import { renderHookStats } from "../charts.ts";
import { Arguments, type Command } from "../command.ts";
import { printJson, printStyled } from "../terminal.ts";
import { workspace } from "../workspace.ts";

const OPTIONS = { json: { help: "As one JSON object" } };

type Args = Arguments<keyof typeof OPTIONS>;

function run(args: Args): void {
  const here = workspace();
  catchUpWithGit(here);
  const usage = hookStats(here);
  return args.has("json") ? printJson([usage]) : printStyled(renderHookStats(usage));
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Show what the hooks have recalled, stopped and asked in this project",
  options: OPTIONS,
  examples: ["hardwon stats"],
  run,
};
