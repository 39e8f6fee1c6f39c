import type { Command } from "./command.ts";

/** The subcommands, in the order that help lists them. Each is loaded only when it is run. */
export const COMMANDS = new Map<string, () => Promise<{ command: Command }>>([
  ["scan", () => import("./commands/scan.ts")],
  ["recall", () => import("./commands/recall.ts")],
  ["show", () => import("./commands/show.ts")],
  ["add", () => import("./commands/add.ts")],
  ["rules", () => import("./commands/rules.ts")],
  ["checkpoint", () => import("./commands/checkpoint.ts")],
  ["init", () => import("./commands/init.ts")],
  ["edit", () => import("./commands/edit.ts")],
  ["forget", () => import("./commands/forget.ts")],
  ["restore", () => import("./commands/restore.ts")],
  ["review", () => import("./commands/review.ts")],
  ["tidy", () => import("./commands/tidy.ts")],
  ["import", () => import("./commands/import.ts")],
  ["export", () => import("./commands/export.ts")],
  ["diff", () => import("./commands/diff.ts")],
  ["stats", () => import("./commands/stats.ts")],
  ["log", () => import("./commands/log.ts")],
  ["install", () => import("./commands/install.ts")],
  ["uninstall", () => import("./commands/uninstall.ts")],
  ["doctor", () => import("./commands/doctor.ts")],
]);
