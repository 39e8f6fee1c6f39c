/** Quick tests for whether a shell line may touch a path that a lesson was given. They load no parser and no index. */

import { toLesson } from "../lesson/lesson.ts";
import { givenPaths } from "../lesson/mentions.ts";
import { hasLessons, type Project } from "../project/project.ts";
import { rulesIn } from "../rules/load.ts";
import { hasPiecesOfGlob, mayWrite, unquoted } from "../rules/quick.ts";
import { KNOWLEDGE_FILES, sharedFiles, storeStamp } from "../store/files.ts";
import { linesContaining } from "../store/lines.ts";
import { type Store, storeOf, storesFor } from "../store/store.ts";
import { cached } from "../support/cache.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { asObject, parseJson } from "../support/json.ts";

const PRINTS_FILE =
  /(?:^|[\s;&|(/])(?:cat|bat|tac|nl|head|tail|less|e?grep|rg|ag|awk|cut|sort|uniq|jq|yq|diff) /;
/** A later stage of a pipe with no more than flags, numbers and a plain word reads no file. */
const FILTER = /\| *\w+(?: +-?\w[\w-]*)* *(?=$|[|;&\n])/g;

export function mayTouchFiles(line: string): boolean {
  return PRINTS_FILE.test(line.replace(FILTER, "")) || mayWrite(line);
}

/** The paths of all lines, so also of some retired lessons. */
function pathsGivenIn(store: Store): string[] {
  return cached(`${fingerprint(store.root)}.given.json`, storeStamp(store), () => {
    const lines = KNOWLEDGE_FILES.flatMap((
      name,
    ) => [...linesContaining(sharedFiles(store)(name), '"files"')]);
    const lessons = lines.flatMap(({ bytes }) =>
      toLesson(asObject(parseJson(String(bytes).trim())), "", () => "") ?? []
    );
    return [...new Set(lessons.flatMap(givenPaths))];
  });
}

export function mayTouchGivenPath(
  project: Project,
  line: string,
  cwd: string,
): boolean {
  const rules = (rulesIn(storesFor(project))).flatMap(({ rules }) => rules);
  const globs = [
    ...rules.flatMap((rule) =>
      rule.on === "file" ? [rule.pattern] : rule.on === "always" ? rule.in ?? [] : []
    ),
    ...hasLessons(project.root) ? pathsGivenIn(storeOf(project)) : [],
  ];
  const text = `${cwd} ${unquoted(line)}`;
  // The shell's own wildcard may stand for any part of a path.
  const hasWildcard = /\/\S*\*|\*\S*[./]/.test(line);
  return globs.some((glob) => hasWildcard || hasPiecesOfGlob(text, glob));
}
