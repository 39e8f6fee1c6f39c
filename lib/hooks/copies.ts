/** A team commits the hooks, and each member has them registered too. Then one copy does the searching. */

import process from "node:process";
import type { HookEvent } from "../agents/event.ts";
import { COMMITTED } from "../project/catalogue.ts";
import { sessionState } from "./session_state.ts";

const IS_COMMITTED = process.argv.includes(COMMITTED);

export function noteCopy(event: HookEvent): void {
  if (!IS_COMMITTED) sessionState("delivered", event).claimIfPossible("own copy");
}

/** Never before a call: a rule must hold even if the user's copy has stopped running. */
export function isSecondCopy(event: HookEvent): boolean {
  return IS_COMMITTED && event.kind !== "beforeCall" && event.kind !== "session" &&
    sessionState("delivered", event).has("own copy");
}
