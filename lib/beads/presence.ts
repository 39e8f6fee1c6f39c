import { isAbsolute } from "node:path";
import process from "node:process";
import { mainCheckout } from "../project/checkouts.ts";
import { ignoreRuleFor } from "../project/ignoring.ts";
import { beadsFolder, checkoutAround } from "../project/project.ts";
import { readText } from "../support/files.ts";
import { asObject, parseJson } from "../support/json.ts";
import { isInside, join, realPath, resolve } from "../support/paths.ts";
import { findProgram } from "../support/programs.ts";

/** The two programs that keep beads. */
export const TRACKERS = ["bd", "br"];

export function hasBeads(root: string): boolean {
  return Boolean(process.env.BEADS_DIR) || beadsFolder(root) !== undefined;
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

/** Whether a folder is outside the project's checkouts. */
export function isForeign(root: string, folder: string): boolean {
  const top = checkoutAround(root) ?? root;
  return ![top, mainCheckout(top) ?? top].some((checkout) => isInside(checkout, realPath(folder)));
}

/** Whether the beads are kept from the team: outside the project, or in stealth mode. */
export function hasPrivateBeads(root: string): boolean {
  const { BEADS_DIR } = process.env;
  if (BEADS_DIR && isForeign(root, resolve(root, BEADS_DIR))) return true;
  const folder = beadsFolder(root);
  if (!folder) return false;
  if (/^no-git-ops: *true/m.test(readText(join(folder, "config.yaml")) ?? "")) return true;
  // The team's own rules are inside the work tree, and a person's are outside it or in git's folder.
  const file = ignoreRuleFor(`${folder}/`)?.file ?? "";
  return isAbsolute(file) || /^(?:\.\.\/|\.git\/)/.test(file);
}
