// One whole session under each real agent. The files named *_client_test.ts try each point alone.

import assert from "node:assert/strict";
import { CLIENTS } from "../clients/agents.ts";
import { useBeads } from "../support/fake_bd.ts";
import { RESET, ruled, SHOP, STRIPE, WIPES } from "../support/lessons.ts";
import { test } from "../support/sandbox.ts";

const FILE_LESSON = "Amounts are in cents";
const DENIED = "Releases go through a pull request";

for (const [title, { setUp, session, run, create, skip }] of Object.entries(CLIENTS)) {
  test(
    `${title}: a session gets its lessons, is stopped by its rules, and records one`,
    async (box) => {
      setUp(box);
      useBeads(box);
      box.seed(
        ...SHOP,
        ruled("We brew with kombucha", "always"),
        ruled(FILE_LESSON, "always", "", { in: ["api/**"] }),
        ruled(WIPES, "command", "wipe -v"),
        ruled(DENIED, "file", "*.lock", { level: "deny" }),
      );
      box.settings({ disabledMoments: ["session"] });
      box.write("api/pay.ts", "x");
      box.write("../bin/wipe", "#!/bin/sh\necho wiped >> log");
      box.write("check", '#!/bin/sh\necho "error: $1"; exit 1');
      const model = await session(box, {
        MAIN: [
          run("cat api/pay.ts"),
          run("./check ECONNRESET"),
          run("./check 'unknown flag --x'"),
          run("wipe -v"),
          run("wipe -v"),
          create(box.path("a.lock")),
          run('bd comments add shop-1 "LEARNED: Refunds take a day"'),
        ],
      }, { prompts: ["MAIN: why do Stripe webhooks arrive twice?"] });

      const firstSent = (text) => model.counts("MAIN", text).findIndex(Boolean);
      assert.deepEqual(
        ["kombucha", STRIPE, FILE_LESSON, RESET, "cause and fix", WIPES, DENIED].map(firstSent),
        [0, 0, 1, 2, 3, 4, 6],
      );
      assert.deepEqual([box.read("log"), box.has("a.lock")], ["wiped\n", false]);
      assert.equal(box.contents().at(-1), "Refunds take a day");
      assert.ok(model.wasSent("record-lessons-and-rules"), "the skill is offered");
      assert.deepEqual(box.logged("fault"), []);
    },
    { skip },
  );
}
