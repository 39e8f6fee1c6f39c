import { resolve } from "node:path";
import type { Reply } from "../../agents/event.ts";
import { recallForFiles } from "../../memory/recall.ts";
import { pathInProject } from "../../project/project.ts";
import type { HookCall } from "../call.ts";
import { interrupt, roomAt } from "./present.ts";

const MAX_FILES = 20;

export async function recall(call: HookCall<"file"> | HookCall<"command">): Promise<Reply> {
  const { event, project } = call;
  const touched = event.kind === "file" ? event.paths : event.changedFiles ?? [];
  const paths = touched.slice(0, MAX_FILES).flatMap((path) =>
    pathInProject(project, resolve(event.cwd, path)) ?? []
  );
  if (paths.length === 0) return {};
  const found = await recallForFiles(project, paths, roomAt("file", call));
  return await interrupt(call, "file", paths.join(), found);
}
