import { readActivity } from "../../lib/memory/activity.ts";
import { oneLine } from "../../lib/support/text.ts";
import type { Arguments, Command } from "../command.ts";
import { print, printJson, printStyled, styled } from "../terminal.ts";
import { workspace } from "../workspace.ts";

const DEFAULT_LIMIT = 100;

function run(args: Arguments): void {
  const entries = readActivity(args.has("all") ? undefined : workspace().root).slice(
    -(args.count("limit") ?? DEFAULT_LIMIT),
  );
  if (args.has("json")) return printJson(entries);
  if (entries.length === 0) return print("No activity yet.");
  printStyled(entries.map(({ time, kind, hook, project, detail }) =>
    [
      styled("dim", time.replace(/\.\d+/, "")),
      styled(kind === "fault" ? "red" : "cyan", kind.padEnd(8)),
      oneLine(`${args.has("all") ? project : ""} ${hook}: ${detail}`),
    ].join("  ")
  ));
}

export const command: Command = {
  summary: "List what the hooks captured, recalled and blocked, and their faults",
  options: {
    limit: { value: "N", help: `The last N entries (default: ${DEFAULT_LIMIT})` },
    all: { help: "In every project, not just this one" },
    json: { help: "One JSON object a line" },
  },
  examples: ["hardwon log", "hardwon log --all --limit 20"],
  run,
};
