/** A project's checkpoints in the private state folder, where git cannot take them. */
import { join } from "node:path";
import { sharedRoot } from "../../project/checkouts.ts";
import type { Project } from "../../project/project.ts";
import { Flags } from "../../project/state/flags.ts";
import { DAY_MS, KEPT_DAYS } from "../../project/state/prune.ts";
import type { CheckpointFile } from "../../store/checkpoint.ts";
import { replaceFile } from "../../support/files.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { stateFolder } from "../../support/user_folders.ts";
import type { Checkpoint } from "./due.ts";

export class Shelf {
  private readonly marks: Flags;

  constructor({ root }: Project) {
    this.marks = new Flags(join(stateFolder(), "checkpoints")).under(
      fingerprint(sharedRoot(root)),
    );
  }

  /** Those that nobody is done with, newest first. */
  waiting(): Checkpoint[] {
    return this.marks.names().filter((name) => name.endsWith(".json")).flatMap((name) => {
      const checkpoint = this.marks.read(name) as unknown as Checkpoint;
      const { id } = checkpoint;
      return !id || this.marks.has(`${id}.done`)
        ? []
        : { ...checkpoint, isTaken: this.marks.has(`${id}.taken`) };
    }).sort((a, b) => b.time - a.time);
  }

  /** Whether the file was put here since it was last written. */
  has({ text, time }: CheckpointFile): boolean {
    return this.marks.names().some((name) =>
      name.startsWith(fingerprint(text)) && parseInt(name.split("-")[1] ?? "") >= Math.floor(time)
    );
  }

  put(text: string, facts: Omit<Checkpoint, "id" | "isTaken">): void {
    for (const name of this.marks.names()) {
      if (this.marks.ageOf(name) > KEPT_DAYS * DAY_MS) this.marks.remove(name);
    }
    const id = `${fingerprint(text)}-${Math.floor(facts.time)}`;
    if (!this.marks.claim(`${id}.md`)) return;
    replaceFile(this.pathOf({ id }), text);
    this.marks.write(`${id}.json`, { id, ...facts });
  }

  setOwner(checkpoint: Checkpoint, owner: string): void {
    this.marks.write(`${checkpoint.id}.json`, { ...checkpoint, owner });
  }

  /** Returns false where another hook was first. */
  mark({ id }: Checkpoint, state: "taken" | "done"): boolean {
    return this.marks.claim(`${id}.${state}`);
  }

  pathOf({ id }: { id: string }): string {
    return join(this.marks.folder, `${id}.md`);
  }
}

export function hasText({ id }: Checkpoint, text: string): boolean {
  return id.startsWith(fingerprint(text));
}
