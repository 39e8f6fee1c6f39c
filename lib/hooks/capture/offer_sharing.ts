import type { Reply } from "../../agents/event.ts";
import { TEXT_PLACEHOLDER } from "../../lesson/prefixes.ts";
import { keepsMemory } from "../../project/project.ts";
import { hardwonCommand } from "../../support/programs.ts";
import type { HookContext } from "../hook.ts";
import { sessionState } from "../session_state.ts";

/** When the agent saves a private note that may hold for everyone, offers to share it, once a note. */
export async function offerSharing(
  { event, project, record }: HookContext<"edit">,
): Promise<Reply> {
  const hardwon = hardwonCommand();
  if (!hardwon || !keepsMemory(project.root) || !await event.isSharableNote?.()) return {};
  if (!sessionState("asked", event).claim(`note ${event.paths.join()}`)) return {};
  record({ kind: "offered" });
  return {
    context: "That note is private to this user. If it holds for everyone on the project, " +
      `also share it: \`${hardwon} add "LEARNED: ${TEXT_PLACEHOLDER}"\``,
  };
}
