import { type Project, storesFor } from "../../project/project.ts";
import type { HookContext } from "../hook.ts";

/** The stores whose rules hold. A project's settings decide only about its own. */
export function ruleStores(
  { settings }: HookContext,
  project: Project,
  purpose: "areShown" | "stopCalls",
): Project[] {
  const isOn = !settings.disabledHooks.includes("auto-recall") &&
    (purpose === "areShown" || settings.refuseCalls);
  return storesFor(project).filter(({ isPersonal }) =>
    isPersonal ? settings.personalRules[purpose] : isOn
  );
}
