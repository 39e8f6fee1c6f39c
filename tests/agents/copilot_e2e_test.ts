/** Orders of events that Copilot sends only now and then. */
import assert from "node:assert/strict";
import { test } from "../support/sandbox.ts";

test("two copies of the hook open a resumed session once, also with a prompt between them", (box) => {
  box.hardwon("add", "We brew with kombucha", "--always");
  const opens = (second, event) =>
    box.output(box.binary, ["hook", "auto-recall"], {
      input: JSON.stringify({
        session_id: "s",
        cwd: box.project,
        timestamp: `2026-01-01T00:00:0${second}Z`,
        ...event,
      }),
      env: { COPILOT_CLI: "1" },
    }).includes("kombucha");
  const resume = { hook_event_name: "SessionStart", source: "resume" };
  const prompt = { hook_event_name: "UserPromptSubmit", prompt: "Carry on with the receipts" };
  assert.deepEqual(
    [opens(1, resume), opens(2, prompt), opens(1, resume), opens(3, resume)],
    [true, false, false, true],
  );
});
