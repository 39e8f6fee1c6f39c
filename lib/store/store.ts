/** Which stores there are: the project's, and the user's own. */

import { existsSync } from "node:fs";
import type { Lesson } from "../lesson/lesson.ts";
import { gitRoot } from "../project/checkouts.ts";
import { hasLessons, journalPath, type Project, storeFolder } from "../project/project.ts";
import { personalRoot } from "../support/user_folders.ts";

export interface Store extends Project {
  /** A personal store serves every project, and git has no say in it. */
  scope: "project" | "personal";
  /** The folder of its files. */
  folder: string;
}

export function storeOf({ root, checkout }: Project): Store {
  return { scope: "project", root, checkout, folder: storeFolder(root) };
}

/** A store that is only read, such as another project's. */
export function storeInFolder(folder: string): Store {
  return { scope: "project", root: folder, checkout: folder, folder };
}

export function personalStore(): Store {
  return { ...storeOf({ root: personalRoot(), checkout: personalRoot() }), scope: "personal" };
}

/** The stores whose lessons hold here, of those that exist, with the project's first. */
export function storesFor(project: Project): Store[] {
  return [
    ...hasLessons(project.root) ? [storeOf(project)] : [],
    ...existsSync(personalRoot()) ? [personalStore()] : [],
  ];
}

/** The checkout whose git tracks a store. A repository of dotfiles around the personal store does not count. */
export function repositoryOf({ scope, root }: Store): string | undefined {
  return scope === "project" ? gitRoot(root) : undefined;
}

export function journalOf({ scope, root }: Store): string | undefined {
  return scope === "project" ? journalPath(root) : undefined;
}

/** The lesson, marked for display with where it comes from. */
export function inScopeOf({ scope }: Store, lesson: Lesson): Lesson {
  return scope === "personal" ? { ...lesson, isPersonal: true } : lesson;
}
