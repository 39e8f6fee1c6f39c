import { isGitHalfway } from "../project/git_state.ts";
import { dropIfPossible, keepInCopy } from "./copy/keep.ts";
import { appendLines, type Store } from "./files.ts";
import { withWriteLock } from "./lock.ts";

export interface Writer {
  /** The store's files must stay as they are, so lines go to the safety copy alone. */
  isWaiting: boolean;
  append(name: string, lines: Buffer[]): void;
}

/** The copy comes first, so that git cannot take a line before the copy has it. */
function appendWithCopy(store: Store, name: string, lines: Buffer[]): void {
  keepInCopy(store, name, lines);
  try {
    appendLines(store, name, lines);
  } catch (error) {
    const refused = new Set(lines.map(String));
    dropIfPossible(store, ({ line, root }) => root === store.root && refused.has(line));
    throw error;
  }
}

/** Makes a change under the lock, or lets it wait in the safety copy while git has stopped halfway. */
export function changeStore<T>(store: Store, change: (writer: Writer) => T): T {
  if (isGitHalfway(store.root)) {
    const append: Writer["append"] = (name, lines) => {
      if (!keepInCopy(store, name, lines)) {
        withWriteLock(store, () => appendLines(store, name, lines));
      }
    };
    return change({ isWaiting: true, append });
  }
  const append: Writer["append"] = (name, lines) => appendWithCopy(store, name, lines);
  return withWriteLock(store, () => change({ isWaiting: false, append }));
}
