import { homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";

export function claudeFolder(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
}
