import { DEFAULT_AGENT } from "../agents/agents.ts";
import { HOOK_NAMES, type HookName } from "../project/catalogue.ts";
import type { Hook } from "../session/hook.ts";
import { asSettings } from "../setup/install/hook_entries.ts";
import { entriesFor, guarded, type Launcher, launcherAt } from "../setup/install/our_entries.ts";
import { binaryIn, isProgram, ownFolder } from "../support/programs.ts";
import { shellWord } from "../support/text.ts";
import { VERSION } from "../support/version.ts";

const OVERVIEW = `Run hooks on one event, and join their replies.

Usage: hardwon hook NAME… < EVENT.json

A coding agent runs this, from the lines that \`hardwon install\` registers. It always exits 0.
NAME is any of these, and \`hardwon hook NAME --help\` says what it does:

${HOOK_NAMES.map((name) => `  ${name}\n`).join("")}`;

/** A hook that was copied alone has no `hardwon` beside it, and is run by its own path. */
function lineFor(name: HookName): Launcher {
  const hardwon = binaryIn(ownFolder());
  return isProgram(hardwon)
    ? launcherAt(hardwon)
    : () => ({ line: guarded(shellWord(binaryIn(ownFolder(), name))) });
}

function helpForOne({ name, summary }: Hook): string {
  return `${name} ${VERSION}

${summary}

Usage: ${name} [--help] [--version] < EVENT.json

A coding agent runs this hook. Register it with \`hardwon install\`, check it with
\`hardwon doctor\`, and see what it did with \`hardwon log\`. To wire it by hand, merge this
into Claude Code's settings.json. The line's ending keeps a missing binary from failing the agent.

${asSettings(entriesFor(DEFAULT_AGENT, [name], lineFor(name)))}`;
}

export function hookHelp(hooks: Hook[]): string {
  return hooks.map(helpForOne).join("\n") || OVERVIEW;
}
