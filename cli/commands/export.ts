import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { mainCheckout, sharedRoot } from "../../lib/project/checkouts.ts";
import { exportableLessons } from "../../lib/report/export/export.ts";
import { notesFor } from "../../lib/report/export/notes.ts";
import { isTaken, syncNotes } from "../../lib/report/export/vault.ts";
import { digest } from "../../lib/report/markdown.ts";
import { shortHash } from "../../lib/support/hash.ts";
import { join, resolve, withoutLinks } from "../../lib/support/paths.ts";
import { plural } from "../../lib/support/text.ts";
import { type Arguments, type Command, UsageError } from "../command.ts";
import { exportBlock } from "../export_block.ts";
import { print, progress, warn } from "../terminal.ts";
import { workspaceWithStore } from "../workspace.ts";

const OPTIONS = {
  "agents-md": {
    help: "Keep the rules in a block of AGENTS.md, or FILE, for agents without hooks",
    conflicts: ["vault"],
  },
  check: {
    help: "With --agents-md: change nothing, and exit 1 if the block is stale",
    needs: "agents-md",
  },
  vault: {
    value: "DIR",
    help: "Write a note for each lesson in a subfolder of this Obsidian vault",
  },
  folder: { value: "NAME", help: "That subfolder (default: hardwon-PROJECT)", needs: "vault" },
};

type Args = Arguments<keyof typeof OPTIONS>;

function vaultFolder(vault: string, name: string): string {
  if (!statSync(vault, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`there is no folder ${vault}. Give the folder of an existing vault.`);
  }
  if (!/^[\p{L}\p{N}][\p{L}\p{N}\p{M} _-]*$/u.test(name)) {
    throw new UsageError(
      `--folder takes a name of letters, digits, spaces and hyphens, not "${name}".`,
    );
  }
  return withoutLinks(resolve(vault), join(resolve(vault), name));
}

function run(args: Args): number | void {
  if (!args.has("agents-md") && args.operands.length > 0) {
    throw new UsageError("a file goes with --agents-md.");
  }
  const here = workspaceWithStore();
  if (args.has("agents-md")) {
    const file = args.operands.length > 0 ? args.onlyOperand("file") : undefined;
    return exportBlock(here, file, args.has("check"));
  }
  const project = basename(mainCheckout(here.root) ?? here.root);
  const vault = args.text("vault");
  const name = args.text("folder") ?? `hardwon-${project.replace(/[^\p{L}\p{N}\p{M}_-]+/gu, "-")}`;
  const { lessons, unreadable, known } = exportableLessons(here, progress("checking for secrets"));
  if (unreadable > 0) {
    warn(`left out: ${plural(unreadable, "unreadable line")}. See: hardwon review`);
  }
  if (vault === undefined) return print(digest(project, lessons).trimEnd());
  const owner = { mark: shortHash(sharedRoot(here.root)), known };
  const names = args.has("folder") ? [name] : [name, `${name}-${owner.mark.slice(0, 6)}`];
  const free = names.map((each) => vaultFolder(vault, each)).filter((each) =>
    !isTaken(each, owner)
  );
  const folder = free.findLast((each) => existsSync(each)) ?? free[0];
  if (!folder) {
    throw new Error(
      `${join(vault, name)} holds the notes of another project. Choose another with --folder.`,
    );
  }
  const { written, unchanged, removed, edited } = syncNotes(
    folder,
    notesFor(project, owner.mark, lessons),
  );
  print(`${folder}: ${written} written, ${unchanged} unchanged, ${removed} removed.`);
  for (const file of edited) print(`Left alone, because it was edited: ${file}`);
}

export const command: Command<keyof typeof OPTIONS> = {
  summary: "Print the lessons as Markdown, or put the rules into AGENTS.md",
  operands: "[FILE]",
  options: OPTIONS,
  examples: [
    "hardwon export --agents-md",
    "hardwon export > LESSONS.md",
    "hardwon export --vault ~/Notes",
  ],
  run,
};
