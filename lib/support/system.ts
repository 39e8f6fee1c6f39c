/** How this system differs from the others. No other module asks which one it is. */

import process from "node:process";

export type Shell = "sh" | "powershell";

const IS_WINDOWS = process.platform === "win32";

export const SYSTEM = {
  /** What a program's file name ends in. */
  programSuffix: IS_WINDOWS ? ".exe" : "",
  programExtensions: IS_WINDOWS
    ? (process.env.PATHEXT ?? ".EXE;.CMD;.BAT").toLowerCase().split(";").filter(Boolean)
    : [""],
  /** Its paths have drives and backslashes, and either letter case names the same file. */
  hasDrives: IS_WINDOWS,
  canSyncFolder: !IS_WINDOWS,
  /** A file that another process has open cannot be replaced. */
  locksOpenFiles: IS_WINDOWS,
  hasProcessGroups: !IS_WINDOWS,
  /** What an agent runs its commands in, unless it says otherwise. */
  agentShell: (IS_WINDOWS ? "powershell" : "sh") as Shell,
  /** What this process was probably started from. Git Bash sets the variable. */
  ownShell: (IS_WINDOWS && !process.env.MSYSTEM ? "powershell" : "sh") as Shell,
  editor: IS_WINDOWS ? "notepad" : "vi",
};
