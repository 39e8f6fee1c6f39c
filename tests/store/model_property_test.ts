import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { lessonId } from "../../lib/lesson/identity.ts";
import { LESSON_FOLDER } from "../../lib/project/project.ts";
import { withIndex } from "../../lib/search/index/open_index.ts";
import { readStore } from "../../lib/store/contents.ts";
import { KNOWLEDGE_FILES, pathIn, readStoreFile } from "../../lib/store/files.ts";
import { readLessonFiles } from "../../lib/store/lesson_files.ts";
import { mergeLines } from "../../lib/store/merge.ts";
import { restore, retire } from "../../lib/store/retire.ts";
import { recordLessons } from "../../lib/write/record.ts";
import { Folder } from "../support/folder.ts";
import { LESSONS } from "../support/layouts.ts";
import { lesson, toLines } from "../support/sandbox.ts";

const step = fc.record({
  action: fc.constantFrom("add", "add", "add", "forget", "forget", "restore", "switch", "merge"),
  number: fc.nat(5),
});

const filesOf = (store) => KNOWLEDGE_FILES.map((name) => readStoreFile(store, name));

/**
 * Two copies of a store stand for two branches. The model of one maps each text that it knows to how
 * often that was forgotten or restored: an even count is a live lesson. A merge keeps the higher count.
 */
function play(steps, stores) {
  const models = [new Map(), new Map()];
  let base = filesOf(stores[0]);
  let here = 0;
  for (const { action, number } of steps) {
    const [store, model] = [stores[here], models[here]];
    const content = action === "add" ? `Lesson ${number}` : [...model.keys()][number % model.size];
    if (action === "add") {
      const draft = { type: "fact", content, bead: "", ts: 1 };
      recordLessons(store, [draft], { rotateAbove: 3, rotateOldest: 2 });
      if (!model.has(content)) model.set(content, 0);
    } else if (action === "file per lesson") {
      mkdirSync(join(store.folder, LESSON_FOLDER), { recursive: true });
    } else if (action === "switch") here = 1 - here;
    else if (action === "merge") {
      const [ours, theirs] = [filesOf(store), filesOf(stores[1 - here])];
      mkdirSync(store.folder, { recursive: true });
      for (const [at, name] of KNOWLEDGE_FILES.entries()) {
        writeFileSync(pathIn(store, name), mergeLines(base[at], ours[at], theirs[at]));
      }
      base = theirs;
      for (const [text, count] of models[1 - here]) {
        model.set(text, Math.max(count, model.get(text) ?? 0));
      }
    } else if (content) {
      const id = lessonId({ type: "fact", content });
      const isLive = model.get(content) % 2 === 0;
      if (action === "restore") restore(store, id);
      else if (isLive) retire(store, [{ id, lesson: readStore(store).lessons.get(id) }]);
      if (isLive === (action === "forget")) model.set(content, model.get(content) + 1);
    }
    const live = [...models[here]].filter(([, count]) => count % 2 === 0).map(([text]) => text);
    const stored = [...readStore(stores[here]).lessons.values()].map(({ content }) => content);
    assert.deepEqual(stored.sort(), live.sort());
  }
}

Deno.test("adding, forgetting and restoring follow the model, with a file per lesson from any step on", async () => {
  const withoutMerges = fc.array(
    step.filter(({ action }) => !["switch", "merge"].includes(action)),
    { minLength: 20 },
  );
  await fc.assert(
    fc.property(withoutMerges, fc.nat(15), (steps, at) => {
      using folder = new Folder();
      play(steps.toSpliced(at, 0, { action: "file per lesson" }), [folder.store]);
    }),
    { seed: 49, numRuns: 25 },
  );
});

Deno.test("adding, rotating, forgetting, restoring and merging follow the model", async () => {
  await fc.assert(
    fc.property(fc.array(step, { minLength: 25, maxLength: 35 }), (steps) => {
      using ours = new Folder();
      using theirs = new Folder();
      play(steps, [ours.store, theirs.store]);
    }),
    { seed: 41, numRuns: 25 },
  );
});

Deno.test("the index is not set back to a listing that another writer has overtaken", () => {
  using folder = new Folder();
  const write = (content) =>
    folder.write(`${LESSONS}/${content}.jsonl`, toLines([lesson(content)]));
  write("First");
  readLessonFiles(folder.store);
  write("Second");
  assert.equal(withIndex(folder.store, {}, (index) => index.count), 2);
});
