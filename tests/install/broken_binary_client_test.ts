import assert from "node:assert/strict";
import { CLIENTS } from "../clients/agents.ts";
import { DIST, test } from "../support/sandbox.ts";

const ABORTS = '#!/bin/sh\ntouch "$0.started"; echo "{broken"; kill -ABRT $$';

for (const [title, { setUp, settings, session, run, create, skip }] of Object.entries(CLIENTS)) {
  for (const [state, program] of [["is gone"], ["aborts", ABORTS]]) {
    test(
      `${title}: a prompt, a command and a write go through where the binary ${state}`,
      async (box) => {
        setUp(box);
        box.write(settings, box.read(settings).replaceAll(DIST, box.path("../moved")));
        if (program) box.write("../moved/hardwon", program);
        await session(box, { MAIN: [run("touch ran"), create(box.path("written"))] });
        assert.deepEqual(
          ["ran", "written", "../moved/hardwon.started"].map((name) => box.has(name)),
          [true, true, Boolean(program)],
        );
      },
      { skip },
    );
  }
}
