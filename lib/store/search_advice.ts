import { ACTIVE, ARCHIVE } from "./files.ts";

/** The grep with which an agent that has no hardwon finds the live lessons in a store's folder. */
export function searchCommand(words: string, folder: string, isFilePerLesson: boolean): string {
  return isFilePerLesson
    ? `grep ${words} --include='*.jsonl' ${folder} | grep -v '"retirement":'`
    : `grep ${words} --include=${ACTIVE} --include=${ARCHIVE} ${folder}`;
}
