import { MAX_CONTEXT } from "../agents/event.ts";

/** For the lines that stand beside the lessons, such as a request for one. */
const RESERVE = 1200;

/** What is left of the context that the agent passes on. A lesson that does not fit must not count as shown. */
export class Room {
  readonly sizeOf: (text: string) => number;
  private left = MAX_CONTEXT - RESERVE;

  constructor(sizeOf = (text: string): number => text.length) {
    this.sizeOf = sizeOf;
  }

  /** The first items, as many as fit once they are worded. */
  take<T>(items: T[], worded: (items: T[]) => string): T[] {
    for (let count = items.length; count > 0; count--) {
      const size = this.sizeOf(worded(items.slice(0, count)));
      if (size > this.left) continue;
      this.left -= size;
      return items.slice(0, count);
    }
    return [];
  }
}
