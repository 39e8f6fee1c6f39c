import type { Reply } from "../../agents/event.ts";
import { recallForFailure } from "../../memory/recall.ts";
import type { HookCall } from "../call.ts";
import { interrupt, roomAt } from "./present.ts";

export async function recall(call: HookCall<"command">): Promise<Reply> {
  const { run } = call.event;
  const found = await recallForFailure(call.project, run, roomAt("failure", call));
  return await interrupt(call, "failure", run.command, found);
}
