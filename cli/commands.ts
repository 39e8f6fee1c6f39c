import type { Command } from "./command.ts";

type Loader = () => Promise<{ command: Command }>;

/** The subcommands by job, in the order that help lists them. Each is loaded only when it is run. */
export const JOBS: Record<string, Record<string, Loader>> = {
  "First steps": {
    install: () => import("./commands/install.ts"),
    init: () => import("./commands/init.ts"),
    scan: () => import("./commands/scan.ts"),
  },
  "Lessons and rules": {
    add: () => import("./commands/add.ts"),
    recall: () => import("./commands/recall.ts"),
    show: () => import("./commands/show.ts"),
    rules: () => import("./commands/rules.ts"),
    checkpoint: () => import("./commands/checkpoint.ts"),
  },
  "Keeping them true": {
    edit: () => import("./commands/edit.ts"),
    forget: () => import("./commands/forget.ts"),
    restore: () => import("./commands/restore.ts"),
    review: () => import("./commands/review.ts"),
    tidy: () => import("./commands/tidy.ts"),
  },
  "Sharing": {
    diff: () => import("./commands/diff.ts"),
    import: () => import("./commands/import.ts"),
    export: () => import("./commands/export.ts"),
  },
  "Is it working?": {
    stats: () => import("./commands/stats.ts"),
    log: () => import("./commands/log.ts"),
    doctor: () => import("./commands/doctor.ts"),
    uninstall: () => import("./commands/uninstall.ts"),
  },
};

export const COMMANDS = new Map(Object.values(JOBS).flatMap((job) => Object.entries(job)));
