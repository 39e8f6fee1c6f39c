import type { Reply } from "../../agents/event.ts";
import { recallForPrompt } from "../../memory/recall.ts";
import type { HookCall } from "../call.ts";
import { interrupt, roomAt } from "./present.ts";

export async function recall(call: HookCall<"prompt">): Promise<Reply> {
  const { text } = call.event;
  const found = await recallForPrompt(call.project, text, roomAt("prompt", call));
  return await interrupt(call, "prompt", text, found);
}
