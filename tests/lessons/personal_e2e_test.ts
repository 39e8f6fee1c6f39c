import assert from "node:assert/strict";
import { beforeCommand, failed, prompt, sessionStart } from "../support/events.ts";
import { STRIPE } from "../support/lessons.ts";
import { test } from "../support/sandbox.ts";

const GLOB = "zsh: no matches found: .[dev]";

const BOTH = ["auto-recall", "memory-capture"];

const idIn = (said) => /^Stored (\w+)/m.exec(said)[1];

test("a personal lesson follows its user into every project, and into no project's files", (box) => {
  const id = idIn(
    box.hardwon("add", "--personal", "no matches found => zsh needs quotes around brackets"),
  );
  box.hardwon("add", "--personal", "rtk has no bun", "--on-command", "rtk bun", "--level", "deny");
  assert.match(
    box.hook(BOTH, failed("pip install .[dev]", GLOB)).context,
    /^The user's personal lessons[^]*zsh needs quotes.*personal/,
  );
  box.hook(BOTH, sessionStart());
  assert.equal(box.git("status", "--porcelain", "--ignored"), "");

  box.seed(STRIPE);
  box.commit();
  box.settings({ refuseCalls: false, disabledHooks: ["auto-recall"] });
  assert.match(box.hook(BOTH, beforeCommand("rtk bun test")).block, /rtk has no bun/);
  box.settings({});
  assert.match(
    box.hook(BOTH, prompt("zsh brackets and Stripe webhooks", { session_id: "s2" })).context,
    /Stripe[^]*zsh/,
  );
  assert.doesNotMatch(box.hardwon("export") + box.hardwon("diff", "HEAD"), /zsh|rtk/);

  const edited = idIn(box.hardwon("add", "--replaces", id, "no matches found => quote it in zsh"));
  assert.match(box.hardwon("show", edited), /quote it in zsh\n +\w+ \| personal/);
  box.hardwon("forget", edited);
  assert.deepEqual([box.recall("zsh"), box.filesWith("zsh", box.project)], [[], []]);
  box.hardwon("restore", edited);
  assert.equal(box.recall("zsh")[0].personal, true);
});

test("the ask offers a personal lesson for an error of other projects too", (box) => {
  box.seed();
  box.git("init", "-q", "../other");
  box.output("hardwon", ["init"], { cwd: "../other" });
  const ask = (more) => box.hook(BOTH, failed("pip install .[dev]", GLOB, more)).context;
  assert.match(
    ask({ cwd: box.path("../other"), session_id: "s0" }),
    /^(?![^]*--personal)[^]*LEARNED/,
  );
  assert.match(ask(), /other projects too.*--personal/);
});
