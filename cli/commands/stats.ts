import { catchUpWithGit } from "../../lib/memory/safety.ts";
import { usageOf } from "../../lib/memory/usage.ts";
import { renderUsage } from "../charts.ts";
import { Arguments, type Command } from "../command.ts";
import { printJson, printStyled } from "../terminal.ts";
import { workspace } from "../workspace.ts";

function run(args: Arguments): void {
  const here = workspace();
  catchUpWithGit(here);
  const usage = usageOf(here);
  return args.has("json") ? printJson([usage]) : printStyled(renderUsage(usage));
}

export const command: Command = {
  summary: "Show what the hooks have recalled, stopped and asked in this project",
  options: { json: { help: "As one JSON object" } },
  examples: ["hardwon stats"],
  run,
};
