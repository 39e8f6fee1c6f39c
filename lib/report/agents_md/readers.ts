/** Which agents load an instruction file. */

import { existsSync } from "node:fs";
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { gitRoot } from "../../project/checkouts.ts";
import { readText, sizeOf } from "../../support/files.ts";
import { sum } from "../../support/lists.ts";
import {
  ancestors,
  dirname,
  isInside,
  join,
  realPath,
  relative,
  resolve,
} from "../../support/paths.ts";
import { shellWord } from "../../support/text.ts";

/** The files that the agent would load in a checkout, if the file `added` existed too. */
function loadedBy(agent: Agent, checkout: string, added?: string): string[] {
  const exists = (name: string): boolean =>
    resolve(checkout, name) === added || existsSync(resolve(checkout, name));
  const own = agent.instructions.files(exists).filter(exists).map((name) =>
    resolve(checkout, name)
  );
  const importsOf = (file: string): string[] =>
    [...(readText(file) ?? "").matchAll(/(?<=^|\s|\ufeff)@(\S+)/g)].map(([, path = ""]) =>
      resolve(dirname(file), path)
    );
  return [...own, ...agent.instructions.hasImports ? own.flatMap(importsOf) : []].map(realPath);
}

/** An agent that would no longer load a file, were this one created. */
export function lossBy(
  checkout: string,
  created: string,
): { agent: Agent; file: string } | undefined {
  for (const agent of AGENTS) {
    const after = loadedBy(agent, checkout, created);
    const lost = loadedBy(agent, checkout).find((file) => !after.includes(file));
    if (lost) return { agent, file: relative(checkout, lost) };
  }
  return undefined;
}

/** What it takes for the agent to load the file. Undefined where it does. */
export function adviceFor(agent: Agent, checkout: string, file: string): string | undefined {
  if (loadedBy(agent, checkout).includes(realPath(file))) return undefined;
  const exists = (name: string): boolean => existsSync(resolve(checkout, name));
  const [own = "AGENTS.md"] = agent.instructions.files(exists);
  const name = relative(checkout, file);
  const step = agent.instructions.hasImports
    ? `Add this line to ${own === "AGENTS.md" ? "CLAUDE.md" : own}: @${
      relative(dirname(join(checkout, own)), file)
    }`
    : exists(own)
    ? `Run: hardwon export --agents-md ${own}`
    : `Run: ln -s ${shellWord(name)} ${own}`;
  return `${agent.title} will not load ${name}. ${step}`;
}

/** How many of a file's bytes reach each agent, after the instruction files in the folders above it. */
export function readableBytes(file: string): number {
  const top = gitRoot(dirname(file));
  const above = ancestors(dirname(file)).slice(1).filter((folder) => top && isInside(top, folder));
  return Math.min(
    ...AGENTS.map((agent) =>
      (agent.instructions.sharedBytes ?? Infinity) - sum(
        above.flatMap((folder) => loadedBy(agent, folder)).map(sizeOf),
      )
    ),
  );
}
