import { dirname, join } from "node:path";
import { askGit } from "../project/git.ts";
import { beadsFolder, hasLessons } from "../project/project.ts";
import { readText } from "../support/files.ts";
import { asObject, parseJson } from "../support/json.ts";
import { findProgram } from "../support/programs.ts";

/** The two programs that keep beads. */
export const TRACKERS = ["bd", "br"];

export function hasBeads(root: string): boolean {
  return Boolean(process.env.BEADS_DIR) || beadsFolder(root) !== undefined;
}

/** The hooks keep quiet in a project that has neither a store nor beads. */
export function keepsMemory(root: string): boolean {
  return hasLessons(root) || hasBeads(root);
}

/** The installed program that can read this project's beads. bd finds none in br's database. */
export function installedTracker(root: string): string | undefined {
  const installed = TRACKERS.filter(findProgram);
  if (installed.length < 2) return installed[0];
  const folder = process.env.BEADS_DIR || beadsFolder(root);
  const metadata = folder && readText(join(folder, "metadata.json"));
  const { database, backend } = asObject(parseJson(metadata ?? ""));
  return database === "beads.db" && backend !== "dolt" ? "br" : "bd";
}

/** The tracker's name where its commands would work in this project. */
export function usableTracker(root: string): string | undefined {
  return hasBeads(root) ? installedTracker(root) : undefined;
}

/** Whether the beads are in stealth mode, which keeps them out of git without telling the team. */
export async function hasPrivateBeads(root: string): Promise<boolean> {
  const folder = beadsFolder(root);
  if (!folder) return false;
  if (/^no-git-ops: *true/m.test(readText(join(folder, "config.yaml")) ?? "")) return true;
  const rule = await askGit(dirname(folder), ["check-ignore", "--verbose", ".beads/"]);
  // The answer starts with the rule's file, and the team's own are inside the work tree.
  return rule !== undefined && /^(?:\/|(?:\.\.\/)*\.git\/)/.test(rule);
}
