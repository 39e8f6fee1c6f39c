import { surroundingSession } from "../../lib/agents/agents.ts";
import { leaveCheckpoint } from "../../lib/checkpoint/checkpoints.ts";
import { MAX_CHECKPOINT_BYTES } from "../../lib/checkpoint/session_state_file.ts";
import type { Arguments, Command } from "../command.ts";
import { print, textFrom } from "../terminal.ts";
import { workspace } from "../workspace.ts";

function run(args: Arguments): void {
  const text = textFrom(args.operands, MAX_CHECKPOINT_BYTES);
  const { path, isRedacted, earlier } = leaveCheckpoint(
    workspace(),
    text,
    surroundingSession(),
  );
  print(
    `Wrote ${path}. This session gets it after compaction, as does the next new one on this branch.`,
  );
  if (earlier) print(`It replaces one that no session had read, which is kept in ${earlier}`);
  if (isRedacted) print("A secret in it was replaced by [REDACTED].");
}

export const command: Command<never> = {
  summary: "Leave a note for the next session, from the arguments or standard input",
  operands: "[TEXT]",
  options: {},
  examples: [
    'hardwon checkpoint "Refunds are done; the receipt mail is next"',
    "hardwon checkpoint < plan.md",
  ],
  run,
};
