import { hookStats } from "../../lib/report/stats/hook_stats.ts";
import { type Arguments, type Command, SINCE } from "../command.ts";
import { statsPage } from "../stats_view.ts";
import { printJson, printStyled, terminalWidth } from "../terminal.ts";
import { workspace } from "../workspace.ts";

const OPTIONS = { since: SINCE, json: { help: "As one JSON object" } };

type Args = Arguments<keyof typeof OPTIONS>;

function run(args: Args): void {
  const here = workspace();

  const stats = hookStats(here, args.time("since"));
  return args.has("json") ? printJson([stats]) : printStyled(statsPage(stats, terminalWidth()));
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Show whether the lessons and rules help in this project",
  options: OPTIONS,
  examples: ["hardwon stats", "hardwon stats --since 7d --json"],
  run,
};
