import { gitRoot } from "../../project/checkouts.ts";
import { visibleFiles } from "../../project/git.ts";
import {
  checkoutAround,
  hasStore,
  lastingFolder,
  type Project,
  storeFolder,
} from "../../project/project.ts";
import { ancestors, isInside, join } from "../../support/paths.ts";
import { shellWord } from "../../support/text.ts";
import { type Finding, findingsOf } from "./finding.ts";

function storesBelow(top: string): string[] {
  const files = visibleFiles(top, ":(glob)*/**/.lavra/memory/**") ?? [];
  const folders = files.flatMap((file) => /^(.+)\/\.lavra\/memory\//.exec(file)?.[1] ?? []);
  return [...new Set(folders)].map((folder) => join(top, folder)).filter(hasStore);
}

/** Names the stores above and below the one in use, whose lessons are not recalled here. */
export function checkOtherStores({ root, checkout }: Project): Finding[] {
  const { ok, warning } = findingsOf("store");
  const top = checkoutAround(root);
  const merge = (inner: string, outer: string): string => {
    const folder = shellWord(storeFolder(inner));
    const command = `cd ${shellWord(outer)} && hardwon import ${folder} && rm -r ${folder}`;
    return `If they are one project, run: ${command}`;
  };
  const passedOver = (why: string) => (other: string): Finding => {
    const folder = storeFolder(other);
    return ok(
      `passed over ${folder}, ${why}. To copy its lessons: hardwon import ${shellWord(folder)}`,
    );
  };
  const above = ancestors(root).slice(1).filter(hasStore).map((outer) => {
    const folder = storeFolder(outer);
    return top && isInside(top, outer)
      ? warning(`the store in use hides ${folder}`, merge(root, outer))
      : passedOver("which is outside this project")(outer);
  });
  const below = (top ? storesBelow(root) : []).map((inner) =>
    warning(
      `a second store in ${storeFolder(inner)} hides this one from there`,
      merge(inner, root),
    )
  );
  const own = gitRoot(checkout) === top
    ? []
    : [checkout].filter((folder) => hasStore(folder) && lastingFolder(folder) === folder);
  return [...above, ...below, ...own.map(passedOver("which git does not share"))];
}
