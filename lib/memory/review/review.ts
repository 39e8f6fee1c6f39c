import type { Project } from "../../project/project.ts";
import { readStore } from "../../store/contents.ts";
import { storeOf } from "../../store/files.ts";
import { neededRepairs } from "../../store/tidy.ts";
import { deletedFiles } from "../deleted_files.ts";
import { type Concern, findConcerns } from "./concerns.ts";

export interface Review {
  concerns: Concern[];
  lessonCount: number;
  isUntidy: boolean;
}

export async function reviewStore(
  project: Project,
  onProgress: (share: number) => void,
): Promise<Review> {
  const store = storeOf(project.root);
  const contents = readStore(store);
  const deleted = await deletedFiles(project, contents.lessons);
  return {
    concerns: await findConcerns(store, contents, deleted, onProgress),
    lessonCount: contents.lessons.length,
    isUntidy: neededRepairs(contents).length > 0,
  };
}
