import { mainCheckout } from "../project/checkouts.ts";
import { checkoutAround, findProject, hasStore, lastingFolder } from "../project/project.ts";
import { storeOf } from "../store/files.ts";
import { ignoringRule } from "../store/git_rules.ts";
import { isInside, realPath } from "../support/paths.ts";
import { startStore } from "./record.ts";

/** A store elsewhere does not keep a repository from having its own. */
function rootForNewStore(cwd: string): string {
  const { root } = findProject(cwd);
  const folder = lastingFolder(realPath(process.env.CLAUDE_PROJECT_DIR || cwd));
  const top = checkoutAround(folder);
  return top && !isInside(top, root) && !mainCheckout(top) ? top : root;
}

export interface Started {
  root: string;
  folder: string;
  existed: boolean;
  /** The rule by which git ignores it, if one does. */
  ignoredBy?: string;
}

export function initStore(cwd: string): Started {
  const store = storeOf(rootForNewStore(cwd));
  const existed = hasStore(store.root);
  startStore(store);
  return { ...store, existed, ignoredBy: ignoringRule(store) };
}
