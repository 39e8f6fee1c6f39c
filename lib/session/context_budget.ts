import { MAX_CONTEXT } from "../agents/event.ts";

/** Kept for the lines that stand beside the lessons, such as a request for one. */
const RESERVE = 1200;

/** How much of the agent's limit on a hook's text is left. A lesson that does not fit must not count as shown. */
export class ContextBudget {
  readonly sizeOf: (text: string) => number;
  private forLessons = MAX_CONTEXT - RESERVE;
  private said = 0;

  constructor(sizeOf = (text: string): number => text.length) {
    this.sizeOf = sizeOf;
  }

  /** What is left after all that the jobs so far have said. */
  get left(): number {
    return MAX_CONTEXT - this.said;
  }

  /** Counts what a job has said. */
  spend(text: string): void {
    this.said += this.sizeOf(text);
  }

  /** The first items, as many as fit once they are worded. */
  take<T>(items: T[], worded: (items: T[]) => string): T[] {
    for (let count = items.length; count > 0; count--) {
      const size = this.sizeOf(worded(items.slice(0, count)));
      if (size > this.forLessons) continue;
      this.forLessons -= size;
      return items.slice(0, count);
    }
    return [];
  }
}
