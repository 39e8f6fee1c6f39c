/** What `hardwon export --agents-md` does. */

import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { gitRoot } from "../../project/checkouts.ts";
import { hasFilePerLesson, type Project } from "../../project/project.ts";
import { readRuledLessons } from "../../rules/stored.ts";
import { usableRules } from "../../rules/usable.ts";
import { storeOf } from "../../store/store.ts";
import { messageOf, unlessMissing } from "../../support/errors.ts";
import { dirname, isInside, join, realPath, relative, resolve } from "../../support/paths.ts";
import { isCutByCodex, withBlock } from "./place.ts";
import { lossBy, readableBytes } from "./readers.ts";
import { blockText } from "./text.ts";

export interface BlockPlan {
  /** The file's name as the user knows it, and its path with links resolved. */
  file: string;
  target: string;
  /** Undefined where the file is to stay as it is. */
  content?: Buffer;
  count: number;
  leftOut: number;
  isCutByCodex: boolean;
}

/**
 * Prefers an existing file, since some agents stop reading CLAUDE.md once there is an AGENTS.md.
 */
function chosenFile(checkout: string, given: string | undefined): string {
  const file = given === undefined ? join(checkout, "AGENTS.md") : resolve(given);
  const loss = lstatSync(file, { throwIfNoEntry: false }) ? undefined : lossBy(checkout, file);
  if (!loss) return file;
  if (given === undefined) return join(checkout, loss.file);
  throw new Error(
    `${loss.agent.title} would stop loading ${loss.file} once ${given} exists. Name ${loss.file} instead, or first run: ln -s ${loss.file} ${given}`,
  );
}

/** A cloned repository's link could lead to any file of the user's. */
function targetOf(checkout: string, file: string): string {
  const isDangling = !existsSync(file) &&
    lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  const target = realPath(isDangling ? resolve(dirname(file), readlinkSync(file)) : file);
  const top = gitRoot(checkout) ?? checkout;
  const isSafe = isInside(top, target) && !relative(top, target).split("/").includes(".git");
  if (isSafe || !isInside(top, file)) return target;
  throw new Error(
    `${file} leads to ${target}, which is none of the project's files. To write there, name that path.`,
  );
}

export function planBlock({ root, checkout }: Project, given?: string): BlockPlan {
  const store = storeOf({ root, checkout });
  const ruled = usableRules(readRuledLessons(store)).filter(({ lesson }) => !lesson.isPrivate);
  const { text, leftOut } = blockText(
    ruled,
    relative(root, store.folder),
    hasFilePerLesson(store.folder),
  );
  const file = chosenFile(checkout, given);
  const target = targetOf(checkout, file);
  const plan = { file, target, count: ruled.length - leftOut, leftOut, isCutByCodex: false };
  const before = unlessMissing(() => readFileSync(target, "latin1"));
  if (before === undefined && ruled.length === 0) return plan;
  try {
    if (before?.includes("\0")) throw new Error("it is not UTF-8 text. Save it as UTF-8");
    const readable = readableBytes(file);
    const after = withBlock(before ?? "", text, readable);
    return {
      ...plan,
      content: after === before ? undefined : Buffer.from(after, "latin1"),
      isCutByCodex: isCutByCodex(after, readable),
    };
  } catch (error) {
    throw new Error(`${file}: ${messageOf(error)}, and run this again.`);
  }
}
