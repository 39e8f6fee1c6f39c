import { join } from "node:path";
import { filesNamed } from "../../project/git.ts";
import { checkoutAround, hasStore } from "../../project/project.ts";
import { ACTIVE, storeOf } from "../../store/files.ts";
import { ancestors, isInside } from "../../support/paths.ts";
import { shellWord } from "../../support/text.ts";
import { type Finding, verdicts } from "./finding.ts";

async function storesBelow(top: string): Promise<string[]> {
  const files = await filesNamed(top, ACTIVE) ?? [];
  return files.flatMap((file) => /^(.+)\/\.lavra\/memory\/[^/]+$/.exec(file)?.[1] ?? [])
    .map((folder) => join(top, folder)).filter(hasStore);
}

/** Names the stores above and below the one in use, whose lessons are not recalled here. */
export async function checkOtherStores(root: string): Promise<Finding[]> {
  const { ok, warning } = verdicts("store");
  const top = checkoutAround(root);
  const merge = (inner: string, outer: string): string => {
    const folder = shellWord(storeOf(inner).folder);
    const command = `cd ${shellWord(outer)} && hardwon import ${folder} && rm -r ${folder}`;
    return `If they are one project, run: ${command}`;
  };
  const above = ancestors(root).slice(1).filter(hasStore).map((outer) => {
    const { folder } = storeOf(outer);
    return top && isInside(top, outer)
      ? warning(`the store in use hides ${folder}`, merge(root, outer))
      : ok(
        `passed over ${folder}, which is outside this project. ` +
          `To copy its lessons: hardwon import ${shellWord(folder)}`,
      );
  });
  const below = (top ? await storesBelow(root) : []).map((inner) =>
    warning(
      `a second store in ${storeOf(inner).folder} hides this one from there`,
      merge(inner, root),
    )
  );
  return [...above, ...below];
}
