import type { Lesson } from "../../lesson/lesson.ts";
import { redact } from "../../lesson/secrets/redact.ts";
import type { Project } from "../../project/project.ts";
import { readStore } from "../../store/contents.ts";
import { storeOf } from "../../store/files.ts";

/** The live lessons without secrets, which Lavra's hooks store as they come. */
export async function exportableLessons(
  project: Project,
  onProgress: (share: number) => void,
): Promise<{ lessons: Lesson[]; unreadable: number }> {
  const contents = readStore(storeOf(project.root));
  const lessons: Lesson[] = [];
  for (const lesson of contents.lessons) {
    lessons.push({ ...lesson, content: await redact(lesson.content) });
    onProgress(lessons.length / contents.lessons.length);
  }
  return { lessons, unreadable: contents.lines.filter(({ fault }) => fault).length };
}
