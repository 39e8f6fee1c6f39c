import { orphanedRegistrations } from "../lib/setup/install/registered.ts";
import { warn } from "./terminal.ts";
import { workspace } from "./workspace.ts";

/** A registered hook whose program is gone fails in silence, so each command warns about it. */
export function warnOfOrphanedHooks(): void {
  const [orphaned] = orphanedRegistrations(workspace().checkout);
  if (!orphaned) return;
  const { agent, program } = orphaned;
  warn(
    `the hooks of ${agent.title} do nothing, since ${program} is gone. Run: hardwon doctor --fix`,
  );
}
