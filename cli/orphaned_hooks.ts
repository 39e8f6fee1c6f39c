import { orphanedRegistrations } from "../lib/setup/install/registered.ts";
import { warn } from "./terminal.ts";
import { workspace } from "./workspace.ts";

/** A registered line is silent once its program is gone, so a person has to be told. */
export function warnOfOrphanedHooks(): void {
  const [orphaned] = orphanedRegistrations(workspace().checkout);
  if (!orphaned) return;
  const { agent, program } = orphaned;
  warn(
    `the hooks of ${agent.title} do nothing, since ${program} is gone. Run: hardwon doctor --fix`,
  );
}
