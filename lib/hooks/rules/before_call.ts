import { resolve } from "node:path";
import type { Reply } from "../../agents/event.ts";
import { rulesForCommand, rulesForFiles } from "../../memory/rules.ts";
import { pathInProject } from "../../project/project.ts";
import type { HookContext } from "../hook.ts";

/** Nearly every call ends here, before the code that refuses one is loaded. */
export async function checkCall(ctx: HookContext<"beforeCall">): Promise<Reply> {
  const { event, project, settings } = ctx;
  if (!settings.refuseCalls) return {};
  const paths = event.paths.flatMap((path) =>
    pathInProject(project, resolve(event.cwd, path)) ?? []
  );
  const matching = event.command === undefined
    ? await rulesForFiles(project, paths)
    : await rulesForCommand(project, event.command);
  if (matching.length === 0) return {};
  return (await import("./refuse_call.ts")).refuseCall(ctx, matching);
}
