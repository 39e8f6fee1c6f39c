import { MAX_CHECKPOINT_BYTES, writeCheckpoint } from "../../lib/knowledge/checkpoint.ts";
import { redact } from "../../lib/knowledge/redact.ts";
import type { Arguments, Command } from "../command.ts";
import { print, textFrom } from "../terminal.ts";
import { workspace } from "../workspace.ts";

async function run(args: Arguments): Promise<void> {
  const text = textFrom(args.operands, MAX_CHECKPOINT_BYTES), safe = await redact(text);
  const path = writeCheckpoint(workspace().store, safe.endsWith("\n") ? safe : `${safe}\n`);
  print(`Wrote ${path}. The next session, or this one after compaction, gets it once.`);
  if (safe !== text) print("A secret in it was replaced by [REDACTED].");
}

export const command: Command = {
  summary: "Leave a note for the next session, from the arguments or standard input",
  operands: "[TEXT]",
  options: {},
  examples: [
    'hardwon checkpoint "Refunds are done; the receipt mail is next"',
    "hardwon checkpoint < plan.md",
  ],
  run,
};
