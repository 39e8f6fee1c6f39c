import { catchUpWithGit } from "../lib/memory/safety.ts";
import { findProject, hasLessons, type Project, storesFor } from "../lib/project/project.ts";
import { loadSettings, type Settings } from "../lib/project/settings.ts";
import { warn } from "./terminal.ts";

/** The project that the command was run in. */
export function workspace(): Project {
  return findProject(process.cwd());
}

export function noStoreIn({ root }: Project): string {
  return `there is no store in ${root}. Start one with: hardwon init`;
}

/** For the commands that have nothing to do without a store. */
export function workspaceWithStore(): Project {
  const here = workspace();
  if (!hasLessons(here.root)) throw new Error(noStoreIn(here));
  catchUpWithGit(here);
  return here;
}

/** For the commands that take an id, which may be a personal lesson's. */
export function workspaceWithLessons(): Project {
  const here = workspace();
  if (storesFor(here).length === 0) throw new Error(noStoreIn(here));
  if (hasLessons(here.root)) catchUpWithGit(here);
  return here;
}

/** The settings, after a warning for each that cannot be used. */
export async function settingsOf({ root }: Project): Promise<Settings> {
  const { settings, problems } = await loadSettings(root);
  for (const problem of problems) warn(`${problem}. The default applies.`);
  return settings;
}
