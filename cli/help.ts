import { editDistance } from "../lib/support/edit_distance.ts";
import type { Command } from "./command.ts";
import { COMMANDS } from "./commands.ts";

function table(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export async function overview(): Promise<string> {
  const rows = await Promise.all(
    [...COMMANDS].map(async (
      [name, load],
    ): Promise<[string, string]> => [name, (await load()).command.summary]),
  );
  return [
    "hardwon gives coding agents a memory of what a project has taught them.",
    "",
    "Usage: hardwon COMMAND [OPTIONS]",
    "",
    ...table([...rows, [
      "hook",
      "Run hooks on one event. An agent does this, once they are installed",
    ]]),
    "",
    "For options and examples: hardwon COMMAND --help",
  ].join("\n");
}

export function helpFor(name: string, { summary, operands, options, examples }: Command): string {
  const rows = Object.entries(options).map(([option, { value, help }]): [string, string] => [
    value ? `--${option} ${value}` : `--${option}`,
    help,
  ]);
  return [
    `${summary}.`,
    "",
    ["Usage: hardwon", name, operands, "[OPTIONS]"].filter(Boolean).join(" "),
    "",
    ...table([...rows, ["--help", "Show this help"]]),
    "",
    "Examples:",
    ...examples.map((example) => `  ${example}`),
  ].join("\n");
}

export function unknownCommand(typed: string): string {
  const distance = (name: string): number =>
    name.startsWith(typed) ? 1 : editDistance(typed.slice(0, 20), name);
  const [closest] = [...COMMANDS.keys()].filter((name) => distance(name) <= 2).sort((a, b) =>
    distance(a) - distance(b)
  );
  return `there is no command "${typed}".${closest ? ` Did you mean "${closest}"?` : ""}`;
}
