/** A failure as the history keeps it. */
import { quotable, typedLine } from "../failure/quote.ts";
import type { Failure } from "../failure/read.ts";
import type { NewEvent } from "./events.ts";

export function failedEntry(
  { signature, cause }: Failure,
  line: string,
  checkout: string,
): Omit<NewEvent<"failed">, "conversation" | "branch"> {
  return {
    kind: "failed",
    signature,
    error: quotable(cause.text, checkout, line),
    command: typedLine(line, checkout),
    isAsTyped: true,
    isGuess: cause.kind === "guess" || undefined,
  };
}
