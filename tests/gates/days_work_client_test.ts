import assert from "node:assert/strict";
import { bash, claude, subagent } from "../clients/claude.ts";
import { IMAGES, SHOP, STRIPE } from "../support/lessons.ts";
import { withBacklog } from "../support/real_bd.ts";
import { test } from "../support/sandbox.ts";

test("Claude Code: two subagents work on two beads, one compacts, and the lead keeps its checkpoint", async (box) => {
  withBacklog(box, { "shop-1": "Payments", "shop-2": "Pictures" });
  box.seed(...SHOP);
  box.settings({ disabledMoments: ["session"] });
  box.hardwon("install");
  const start = (task) => subagent(task, { run_in_background: false });
  const log = (bead, text) => bash(`bd comments add ${bead} "LEARNED: ${text}"`);
  const model = await claude(box, {
    LEAD: [
      bash("hardwon checkpoint 'Refunds are next'"),
      [
        start("PAYER: why do Stripe webhooks arrive twice?\nBEAD_ID: shop-1"),
        start("PAINTER: resize the product thumbnails\nBEAD_ID: shop-2"),
      ],
      "Both are done.",
      "LATER",
    ],
    PAYER: [bash("true"), log("shop-1", "Event ids repeat"), "Paid."],
    PAINTER: [bash("true"), bash("true"), {
      ...log("shop-2", "Thumbnails are square"),
      fills: true,
    }, "SHRUNK"],
    SHRUNK: [bash("true"), "Painted."],
    LATER: [],
  }, { prompts: ["LEAD", "/compact", "go on"] });
  const inSecondRequest = (marker) => [STRIPE, IMAGES].map((text) => model.counts(marker, text)[1]);
  assert.deepEqual(["PAYER", "PAINTER"].map(inSecondRequest), [[1, 0], [0, 1]]);
  assert.deepEqual(box.stored().slice(SHOP.length).map(({ bead }) => bead).sort(), [
    "shop-1",
    "shop-2",
  ]);
  assert.deepEqual(model.counts("SHRUNK", "Refunds are next"), [0, 0]);
  assert.ok(model.counts("SHRUNK", IMAGES)[1] > 0);
  assert.match(model.sent("LATER").at(-1), /Checkpoint of [^]*Refunds are next/);
  assert.deepEqual([box.logged("blocked"), box.logged("fault")], [[], []]);
});
