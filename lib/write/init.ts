import { existsSync, writeFileSync } from "node:fs";
import process from "node:process";
import { mainCheckout } from "../project/checkouts.ts";
import {
  checkoutAround,
  findProject,
  hasStore,
  lastingFolder,
  STORE_FOLDERS,
} from "../project/project.ts";
import { ignoringRule } from "../store/git_rules.ts";
import { storeOf } from "../store/store.ts";
import { dirname, isInside, join, realPath, withoutLinks } from "../support/paths.ts";
import { startStore } from "./record.ts";

/** For whoever finds the folder and has no hardwon, person or agent. */
const README = `# This project's lessons

\`memory/\` holds what coding agents have learned here, one JSON object a line. A line with \`"rules"\`
names commands, files or texts to keep away from. Commit the folder with your work.

With **hardwon** installed, its hooks bring a lesson to your agent when it matters, and apply the
rules. Whoever set it up here can say where the team gets it; then run \`hardwon install\`.

Without it, read the rules before you start, and search for an error by a few of its words:

\`\`\`sh
grep -rh '"rules"' --include=knowledge.jsonl --include=knowledge.archive.jsonl .lavra/memory
grep -rihF 'words of the error' --include=knowledge.jsonl --include=knowledge.archive.jsonl .lavra/memory
\`\`\`
`;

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
  const root = rootForNewStore(cwd);
  const store = storeOf({ root, checkout: root });
  const existed = hasStore(store.root);
  startStore(store);
  const readme = withoutLinks(store.root, join(dirname(store.folder), "README.md"));
  if (store.folder.endsWith(STORE_FOLDERS[0]) && !existsSync(readme)) writeFileSync(readme, README);
  return { ...store, existed, ignoredBy: ignoringRule(store) };
}
