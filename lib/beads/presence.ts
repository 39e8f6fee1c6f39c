import { existsSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { ancestors, gitRoot, hasStore, isInside, mainCheckout } from "../project/project.ts";
import { findProgram } from "../support/programs.ts";

/** The two programs that keep beads. */
export const TRACKERS = ["bd", "br"];

/** Whether bd would find a database from this folder, by the places where it looks. */
export function hasBeads(root: string): boolean {
  const top = gitRoot(root) ?? root;
  const folders = [...ancestors(root).filter((folder) => isInside(top, folder)), mainCheckout(top)];
  return Boolean(process.env.BEADS_DIR) ||
    folders.some((folder) => folder && existsSync(join(folder, ".beads")));
}

/** The hooks keep quiet in a project that has neither a store nor beads. */
export function keepsMemory(root: string): boolean {
  return hasStore(root) || hasBeads(root);
}

export function installedTracker(): string | undefined {
  return TRACKERS.find(findProgram);
}

/** The tracker's name where its commands would work in this project. */
export function usableTracker(root: string): string | undefined {
  return hasBeads(root) ? installedTracker() : undefined;
}
