import type { Recorded } from "../lib/memory/record.ts";
import { bringBack, describeReturned, trackingAdvice } from "../lib/memory/safety.ts";
import { isGitHalfway } from "../lib/project/git_state.ts";
import type { Project } from "../lib/project/project.ts";
import { print, warn } from "./terminal.ts";

/** Ends a command that changed the store: says what came back into it, and what git still needs. */
export async function afterWrite(
  project: Project,
  recorded: Partial<Recorded> = {},
): Promise<void> {
  print(...describeReturned(recorded.returned ?? await bringBack(project)));
  if (recorded.isWaiting ?? isGitHalfway(project.root)) {
    print(
      "Git has stopped in a rebase or a merge, so this waits in the safety copy for the next write after it.",
    );
  }
  if (recorded.rotationFault) warn(recorded.rotationFault);
  const command = await trackingAdvice(project);
  if (command) {
    warn(`git tracks only part of the store, so commit -a would share half of it. Run: ${command}`);
  }
}
