import { homedir } from "node:os";
import process from "node:process";
import { join } from "../../support/paths.ts";

export function claudeFolder(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
}
