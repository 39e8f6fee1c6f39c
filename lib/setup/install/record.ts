import { rmSync } from "node:fs";
import { readText, replaceFile } from "../../support/files.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { asObject, asObjects, parseJson } from "../../support/json.ts";
import { dirname, join } from "../../support/paths.ts";
import { makePrivateFolder, PRIVATE_FILE, stateFolder } from "../../support/user_folders.ts";

/** How a file's change is taken back once someone else has edited the file. */
export type FileKind = "hooks" | "rotation" | "script" | "plugin" | "skill";

export interface RecordedFile {
  path: string;
  kind: FileKind;
  /** Its text without our changes. Absent where it did not exist. */
  before?: string;
  /** Its text as we left it. */
  after: string;
  /** We made the folder that it is in. */
  madeFolder: boolean;
}

/** There is one record for each settings file that hooks were installed in. */
function recordPath(settingsPath: string): string {
  return join(stateFolder(), "installs", `${fingerprint(settingsPath)}.json`);
}

/** Every file that the install into these settings changed. */
export function readRecord(settingsPath: string): RecordedFile[] {
  const { files } = asObject(parseJson(readText(recordPath(settingsPath)) ?? ""));
  return asObjects(files).filter(({ path, after }) =>
    typeof path === "string" && typeof after === "string"
  )
    .map((file) => file as unknown as RecordedFile);
}

export function writeRecord(settingsPath: string, files: RecordedFile[]): void {
  const path = recordPath(settingsPath);
  if (files.length === 0) return rmSync(path, { force: true });
  makePrivateFolder(dirname(path));
  replaceFile(path, JSON.stringify({ version: 1, settingsPath, files }), PRIVATE_FILE);
}
