import { resolve } from "node:path";
import type { Reply } from "../../agents/event.ts";
import { recallForFiles } from "../../memory/recall.ts";
import { rulesForFiles } from "../../memory/rules.ts";
import { pathInProject } from "../../project/project.ts";
import type { HookCall } from "../call.ts";
import { hasReadWhole } from "../marks.ts";
import { interrupt, roomAt } from "./present.ts";

const MAX_FILES = 20;
/** Lessons with a rule on the file may go beyond the slots, as far as the context has room. */
const MAX_RULED = 10;

export async function recall(
  call: HookCall<"read"> | HookCall<"edit"> | HookCall<"command">,
): Promise<Reply> {
  const { event, project } = call;
  const touched = event.kind === "command" ? event.changedFiles ?? [] : event.paths;
  const paths = touched.slice(0, MAX_FILES).flatMap((path) =>
    pathInProject(project, resolve(event.cwd, path)) ?? []
  );
  if (paths.length === 0) return {};
  const room = roomAt("file", call);
  const ruled = (await rulesForFiles(project, paths)).filter(({ lesson }) =>
    !hasReadWhole(event, lesson.id)
  )
    .slice(0, MAX_RULED).map(({ lesson }) => ({ lesson, words: paths }));
  const named = await recallForFiles(project, paths, {
    ...room,
    slots: Math.max(0, room.slots - ruled.length),
  });
  return await interrupt(call, "file", paths.join(), [...ruled, ...named]);
}
