import { nearest } from "../lib/support/edit_distance.ts";
import type { Command } from "./command.ts";
import { COMMANDS, JOBS } from "./commands.ts";

const NAME_WIDTH = 10;

function table(
  rows: [string, string][],
  width = Math.max(...rows.map(([left]) => left.length)),
): string[] {
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}

export async function overview(): Promise<string> {
  const lines = [
    "hardwon gives coding agents a memory of what a project has taught them.",
    "",
    "Usage: hardwon COMMAND [OPTIONS]",
  ];
  for (const [job, commands] of Object.entries(JOBS)) {
    const rows: [string, string][] = [];
    for (const [name, load] of Object.entries(commands)) {
      rows.push([name, (await load()).command.summary]);
    }
    lines.push("", job, ...table(rows, NAME_WIDTH));
  }
  return [
    ...lines,
    "",
    "Run by your agent and by git",
    ...table(
      [["hook", "Run hooks on one event"], ["merge", "Merge one of the store's files"]],
      NAME_WIDTH,
    ),
    "",
    "For options and examples: hardwon COMMAND --help",
  ].join("\n");
}

export function helpFor(
  name: string,
  { summary, operands, options, notes, examples }: Command,
): string {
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
    ...notes ? [...notes, ""] : [],
    "Examples:",
    ...examples.map((example) => `  ${example}`),
  ].join("\n");
}

export function unknownCommand(typed: string): string {
  const closest = nearest(typed, [...COMMANDS.keys()]);
  return `there is no command "${typed}".${closest ? ` Did you mean "${closest}"?` : ""}`;
}
