/** A project's checkpoints in the private state folder, where git cannot take them. */
import { privateName } from "../project/past_folders.ts";
import type { Project } from "../project/project.ts";
import { Flags } from "../project/state/flags.ts";
import { DAY_MS, KEPT_DAYS } from "../project/state/prune.ts";
import { replaceFile } from "../support/files.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { join } from "../support/paths.ts";
import { stateFolder } from "../support/user_folders.ts";
import type { Checkpoint } from "./due.ts";
import type { CheckpointFile } from "./session_state_file.ts";

export class SavedCheckpoints {
  private readonly flags: Flags;

  constructor({ root }: Project) {
    this.flags = new Flags(join(stateFolder(), "checkpoints")).under(
      privateName(root),
    );
  }

  /** The checkpoints that are still to be delivered, newest first. */
  waiting(): Checkpoint[] {
    return this.flags.names().filter((name) => name.endsWith(".json")).flatMap((name) => {
      const checkpoint = this.flags.read(name) as unknown as Checkpoint;
      const { id } = checkpoint;
      return !id || this.flags.has(`${id}.done`)
        ? []
        : { ...checkpoint, isTaken: this.flags.has(`${id}.taken`) };
    }).sort((a, b) => b.time - a.time);
  }

  /** Whether this version of `session-state.md` is saved already. */
  has({ text, time }: CheckpointFile): boolean {
    return this.flags.names().some((name) =>
      name.startsWith(fingerprint(text)) && parseInt(name.split("-")[1] ?? "") >= Math.floor(time)
    );
  }

  put(text: string, facts: Omit<Checkpoint, "id" | "isTaken">): void {
    for (const name of this.flags.names()) {
      if (this.flags.ageOf(name) > KEPT_DAYS * DAY_MS) this.flags.remove(name);
    }
    const id = `${fingerprint(text)}-${Math.floor(facts.time)}`;
    if (!this.flags.claim(`${id}.md`)) return;
    replaceFile(this.pathOf({ id }), text);
    this.flags.write(`${id}.json`, { id, ...facts });
  }

  setOwner(checkpoint: Checkpoint, owner: string): void {
    this.flags.write(`${checkpoint.id}.json`, { ...checkpoint, owner });
  }

  /** Returns false where another hook was first. */
  mark({ id }: Checkpoint, state: "taken" | "done"): boolean {
    return this.flags.claim(`${id}.${state}`);
  }

  /** The files with the checkpoints' texts. */
  paths(): string[] {
    return this.flags.names().filter((name) => name.endsWith(".md")).map((name) =>
      join(this.flags.folder, name)
    );
  }

  pathOf({ id }: { id: string }): string {
    return join(this.flags.folder, `${id}.md`);
  }
}

export function hasText({ id }: Checkpoint, text: string): boolean {
  return id.startsWith(fingerprint(text));
}
