import defer * as add from "./commands/add.ts";
import defer * as checkpoint from "./commands/checkpoint.ts";
import defer * as diff from "./commands/diff.ts";
import defer * as doctor from "./commands/doctor.ts";
import defer * as edit from "./commands/edit.ts";
import defer * as exportCommand from "./commands/export.ts";
import defer * as forget from "./commands/forget.ts";
import defer * as importCommand from "./commands/import.ts";
import defer * as init from "./commands/init.ts";
import defer * as install from "./commands/install.ts";
import defer * as log from "./commands/log.ts";
import defer * as recall from "./commands/recall.ts";
import defer * as restore from "./commands/restore.ts";
import defer * as review from "./commands/review.ts";
import defer * as rules from "./commands/rules.ts";
import defer * as scan from "./commands/scan.ts";
import defer * as show from "./commands/show.ts";
import defer * as stats from "./commands/stats.ts";
import defer * as tidy from "./commands/tidy.ts";
import defer * as uninstall from "./commands/uninstall.ts";
import type { Command } from "./command.ts";

type Loader = () => Command;

/** The subcommands by job, in the order that help lists them. Each is loaded only when it is run. */
export const JOBS: Record<string, Record<string, Loader>> = {
  "First steps": {
    install: () => install.command,
    init: () => init.command,
    scan: () => scan.command,
  },
  "Lessons and rules": {
    add: () => add.command,
    recall: () => recall.command,
    show: () => show.command,
    rules: () => rules.command,
    checkpoint: () => checkpoint.command,
  },
  "Keeping them true": {
    edit: () => edit.command,
    forget: () => forget.command,
    restore: () => restore.command,
    review: () => review.command,
    tidy: () => tidy.command,
  },
  "Sharing": {
    diff: () => diff.command,
    import: () => importCommand.command,
    export: () => exportCommand.command,
  },
  "Is it working?": {
    stats: () => stats.command,
    log: () => log.command,
    doctor: () => doctor.command,
    uninstall: () => uninstall.command,
  },
};

export const COMMANDS = new Map(Object.values(JOBS).flatMap((job) => Object.entries(job)));
