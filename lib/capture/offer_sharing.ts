import { agentNamed } from "../agents/agents.ts";
import type { Reply } from "../agents/event.ts";
import { TEXT_PLACEHOLDER } from "../lesson/prefixes.ts";
import { keepsMemory } from "../project/project.ts";
import type { HookContext } from "../session/hook.ts";
import { sessionState } from "../session/state.ts";
import { hardwonCommand } from "../support/programs.ts";

/** When the agent saves a private note that may hold for everyone, offers to share it, once a note. */
export function offerSharing(
  { event, project, record }: HookContext<"edit">,
): Reply {
  const hardwon = hardwonCommand();
  const isSharable = (path: string): boolean =>
    agentNamed(event.client)?.isSharableNote?.(path, event.noteText ?? "", event.cwd) ?? false;
  if (!hardwon || !keepsMemory(project.root) || !event.paths.some(isSharable)) return {};
  if (!sessionState("asked", event).claim(`note ${event.paths.join()}`)) return {};
  record({ kind: "offered" });
  return {
    context: "That note is private to this user. If it holds for everyone on the project, " +
      `also share it: \`${hardwon} add "LEARNED: ${TEXT_PLACEHOLDER}"\``,
  };
}
