/** Reads the command line with commander, which also writes the help. */

import process from "node:process";
import * as commander from "commander";
import { VERSION } from "../lib/support/version.ts";
import { Arguments, type Command, UsageError } from "./command.ts";
import { COMMANDS, JOBS } from "./commands.ts";
import { printStyled, terminalWidth } from "./terminal.ts";

export interface Parsed {
  command: Command;
  args: Arguments<string>;
}

function addOptions(
  parser: commander.Command,
  { options }: Command,
  values: Map<string, string[]>,
): void {
  const attribute = (name: string): string => new commander.Option(`--${name}`).attributeName();
  for (const [name, { value, help, repeats, conflicts = [] }] of Object.entries(options)) {
    parser.addOption(
      new commander.Option(value ? `--${name} <${value}>` : `--${name}`, help).conflicts(
        conflicts.map(attribute),
      ),
    );
    parser.on(`option:${name}`, (given: string = "") => {
      if (value && values.has(name) && !repeats) {
        throw new UsageError(`--${name} can be given only once.`);
      }
      if (
        given.startsWith("--") && Object.hasOwn(options, given.slice(2)) &&
        !process.argv.includes(`--${name}=${given}`)
      ) {
        throw new UsageError(`--${name} needs its ${value}.`);
      }
      values.set(name, [...values.get(name) ?? [], ...value ? [given] : []]);
    });
  }
}

function addCommand(
  program: commander.Command,
  name: string,
  command: Command,
  onParsed: (parsed: Parsed) => void,
): commander.Command {
  const { summary, operands, options, notes = [], examples } = command;
  const values = new Map<string, string[]>();
  const parser = program.command(name).summary(summary).description(`${summary}.`)
    .usage([operands, "[OPTIONS]"].filter(Boolean).join(" ")).allowExcessArguments(
      operands !== undefined,
    )
    .addHelpText(
      "after",
      [
        "",
        ...notes.length > 0 ? [...notes, ""] : [],
        "Examples:",
        ...examples.map((line) => `  ${line}`),
      ].join("\n"),
    );
  addOptions(parser, command, values);
  return parser.action(() => {
    for (const given of values.keys()) {
      const needed = options[given]?.needs;
      if (needed && !values.has(needed)) throw new UsageError(`--${given} goes with --${needed}.`);
    }
    onParsed({ command, args: new Arguments(parser.args, values) });
  });
}

/** Undefined where the line asked for help or the version, which is then printed. */
export function parseCommandLine(words: string[]): Parsed | undefined {
  const program = new commander.Command("hardwon").usage("COMMAND [OPTIONS]")
    .enablePositionalOptions().exitOverride()
    .description("hardwon gives coding agents a memory of what a project has taught them.")
    .version(`hardwon ${VERSION}`, "-V, --version", "Show the version").helpOption(
      "-h, --help",
      "Show this help",
    ).helpCommand(false)
    .configureHelp({ subcommandTerm: (command) => command.name(), helpWidth: terminalWidth() })
    .configureOutput({
      writeOut: (text) => printStyled([text.replace(/\n$/, "")]),
      outputError: () => {},
      getOutHasColors: () => false,
    })
    .addHelpText("after", "\nFor options and examples: hardwon COMMAND --help");
  let parsed: Parsed | undefined;
  const isNamed = COMMANDS.has(words[0] ?? "");
  for (const [job, commands] of Object.entries(JOBS)) {
    for (
      const [name, load] of Object.entries(commands).filter(([name]) =>
        !isNamed || name === words[0]
      )
    ) {
      addCommand(program, name, load(), (result) => parsed = result).helpGroup(job);
    }
  }
  program.commandsGroup("Run by your agent and by git").command("hook").summary(
    "Run hooks on one event",
  );
  program.command("merge").summary("Merge one of the store's files");
  try {
    program.parse(words, { from: "user" });
    return parsed;
  } catch (error) {
    if (!(error instanceof commander.CommanderError)) throw error;
    if (error.exitCode === 0) return undefined;
    const isText = error.code === "commander.unknownOption" &&
      !error.message.includes("Did you mean");
    throw new UsageError(
      error.message.replace(/^error: /, "").replace("\n", " ") +
        (isText ? ". Put -- before a text that starts with a dash." : ""),
    );
  }
}
