import assert from "node:assert/strict";
import { CLIENTS } from "../clients/agents.ts";
import { test } from "../support/sandbox.ts";

// The mock knows a conversation by a marker in its first prompt.
const REMARK = "MAIN open the zanzibar PR as a draft";

for (const [title, { name, setUp, session, skip }] of Object.entries(CLIENTS)) {
  test(
    `${title}: a headless run's prompt is no remark, and a lesson on its words comes in a second clone`,
    async (box) => {
      setUp(box);
      box.hardwon("init");
      box.settings({ disabledMoments: ["session"] });
      const isAsked = async () =>
        (await session(box, { MAIN: [] }, { prompts: [REMARK] })).wasSent(
          "much the same in 1 earlier session",
        );
      assert.deepEqual([await isAsked(), await isAsked()], [false, false]);
      box.hardwon("add", "Leave it in draft until CI is green", "--on-prompt", "pull request");
      box.commit();
      box.git("clone", "-q", ".", "../clone");
      box.project = box.path("../clone");
      if (name === "gemini") setUp(box);
      assert.ok(
        (await session(box, { MAIN: [] }, { prompts: ["MAIN prepare two pull requests"] })).wasSent(
          "until CI is green",
        ),
      );
    },
    { skip },
  );
}
