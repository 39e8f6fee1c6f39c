import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { beforeCommand, failed, passed, prompt, sessionStart } from "../support/events.ts";
import { IMAGES, POSTGRES, ruled, STRIPE, WIPES } from "../support/lessons.ts";
import { findTool, jsonLines, test } from "../support/sandbox.ts";

const idOf = (box, query) => box.recall(query)[0].id;

test("edit replaces a text, in the editor or as given, and keeps its bead and rules", (box) => {
  box.seed({ ...ruled("Uploads stop at 8 MB", "command", "curl"), type: "fact", bead: "shop-1" });
  box.hardwon("edit", idOf(box, "uploads"), "Uploads stop at 16 MB");
  const edit = (script) => {
    const env = { EDITOR: `${box.write("../editor", `#!/bin/sh\n${script}`)} --wait` };
    return box.run("hardwon", ["edit", idOf(box, "uploads")], { env });
  };
  assert.match(edit("true").stdout, /Nothing was changed/);
  assert.deepEqual([edit(': > "$2"').code, edit("exit 1").code], [1, 1]);
  edit('echo "by the proxy" >> "$2"');
  assert.deepEqual(box.recall().map(({ type, content, bead }) => [type, content, bead]), [[
    "fact",
    "Uploads stop at 16 MB\nby the proxy",
    "shop-1",
  ]]);
  assert.match(box.hardwon("rules", "--try", "curl x"), /by the proxy/);
});

test("forget takes several ids, and none if one is wrong", (box) => {
  box.seed(STRIPE, IMAGES, POSTGRES);
  const ids = [idOf(box, "stripe"), idOf(box, "thumbnails")];
  box.refusal(["forget", ...ids, "zz"]);
  assert.equal(box.recall().length, 3);
  box.hardwon("forget", ...ids);
  assert.deepEqual(box.recalled(), [POSTGRES]);
});

test("add names a near-twin, with the command that replaces it", (box) => {
  box.seed("Uploads stop at 8 MB");
  assert.doesNotMatch(box.hardwon("add", `FACT: ${STRIPE}`), /much like/);
  box.sh(/run: (.*)/.exec(box.hardwon("add", "FACT: Uploads stop at 16 MB"))[1]);
  assert.deepEqual(box.recalled("uploads"), ["Uploads stop at 16 MB"]);
});

test("recall --ids adds the id to piped output", (box) => {
  box.seed(STRIPE);
  assert.equal(
    box.hardwon("recall", "--ids"),
    `${box.hardwon("recall").slice(0, -1)} | id: ${idOf(box, "stripe")}\n`,
  );
});

test("review --apply trims all shell residue, reversibly", (box) => {
  const residue = `${STRIPE}" 2>&1 | tail -1`;
  box.seed({ content: residue, bead: "shop-1", stars: 3 }, `${IMAGES}" && git push`);
  const old = idOf(box, "stripe");
  assert.match(box.hardwon("review", "--apply"), /Trimmed 2 lessons[^]*Nothing to review/);
  const [{ content, bead, ts, stars }] = box.recall("stripe");
  assert.deepEqual([content, bead, ts, stars], [STRIPE, "shop-1", 1_700_000_000, 3]);
  box.hardwon("restore", old);
  assert.ok(box.recalled().includes(residue));
});

test("review flags two live replacements of one lesson", (box) => {
  box.hardwon("add", "FACT: Retry payments");
  box.commit();
  const id = idOf(box, "retry");
  box.sh(`git checkout -qb side; hardwon edit ${id} "Always repeat a charge"; git commit -qam a
    git checkout -q main; hardwon edit ${id} "Never bill twice"; git commit -qam b; git merge --no-edit side`);
  const [{ kind, command }] = jsonLines(box.hardwon("review", "--json"));
  assert.equal(kind, "rival replacements");
  box.sh(command);
  assert.equal(box.hardwon("review", "--json"), "");
});

test("diff prints what a branch changed, with rules first and rotation left out", (box) => {
  box.hardwon("add", "FACT: Alpha\nFACT: Beta\nFACT: Gamma\nFACT: Delta");
  box.settings({ rotateAbove: 2, rotateOldest: 1 });
  box.commit();
  box.git("checkout", "-qb", "side");
  box.sh(`hardwon edit ${idOf(box, "alpha")} "<b>Omega"; hardwon forget ${idOf(box, "beta")}
    hardwon forget --purge ${idOf(box, "gamma")}; git commit -qam work
    hardwon add "FACT: Wipes" --on-command "rm -r"`);
  assert.deepEqual(
    box.hardwon("diff").replace(/ \(`\w+`\)/g, "").replace(/\w{12}/, "ID").split(/\n+/),
    [
      "## Lessons",
      "### Rules (1)",
      "- **New rule: stops the command rm -r**",
      "  FACT: Wipes",
      "### Added (1)",
      "- FACT: Wipes",
      "### Replaced (1)",
      "- FACT: &lt;b&gt;Omega",
      "  - Was FACT: Alpha",
      "### Retired (2)",
      "- FACT: Beta",
      "- `ID`, purged",
      "",
    ],
  );
  box.commit();
  assert.equal(box.hardwon("diff", "HEAD"), "No lesson has changed.\n");
  assert.match(box.refusal(["diff", "--", "--output=x"]), /knows no commit/);
});

test("stats counts what the hooks did", (box) => {
  box.seed(ruled(WIPES, "command", "rm"), STRIPE, IMAGES);
  const error = (session_id) =>
    failed("cargo build", "error: linker `cc` not found", { session_id });
  const sent = [
    box.hook("auto-recall", prompt("Stripe webhooks")).context,
    box.hook("auto-recall", beforeCommand("rm x")).block,
    ...[error("s1"), error("s2"), passed("CC=gcc cargo build", "", { session_id: "s2" })].map((
      event,
    ) => box.hook("memory-capture", event).context),
  ];
  box.hardwon("add", "LEARNED: linker `cc` not found: set CC");
  box.hook("memory-capture", error("s3"));
  const { recalled, most_recalled, never_recalled, outcomes, weeks, ...totals } = JSON.parse(
    box.hardwon("stats", "--json"),
  );
  assert.deepEqual(totals, {
    characters: sent.join("").length,
    said_again: { with_lesson: 0, without_lesson: 0 },
    stopped: 1,
    nudges: 0,
    asks: { asked: 1, answered: 1 },
    repeats: { with_lesson: 1, without_lesson: 1 },
    sessions: 3,
    least_helpful: [],
    without_lesson: [],
  });
  assert.deepEqual([outcomes.heeded, weeks.at(-1).repeats], [1, 2]);
  assert.deepEqual([recalled.prompt, most_recalled.length, never_recalled[0].text], [1, 2, IMAGES]);
});

test("a recall in mid-session shows the user one line, unless a setting turns that off", (box) => {
  box.seed(STRIPE);
  const notice = (session_id) =>
    box.hook("auto-recall", prompt("Stripe webhooks", { session_id })).notice;
  assert.match(notice("s1"), /^hardwon recalled: Stripe webhooks [^\n]*$/);
  box.settings({ showNotices: false });
  assert.equal(notice("s2"), "");
});

test("stats adds the counts that 0.2.0 kept, and says so where there is no history", (box) => {
  box.seed(STRIPE);
  assert.match(box.hardwon("stats"), /no history yet[^]*hardwon scan/);
  box.hook("auto-recall", prompt("Stripe webhooks"));
  const state = "../home/.local/state/claude/hardwon";
  const [name] = readdirSync(box.path(`${state}/history`));
  box.write(`${state}/counts/${name}`, '{"nudged":2,"recalled:prompt":3}\n{"nudged":1}\n');
  const counted = (...args) => {
    const { nudges, recalled } = JSON.parse(box.hardwon("stats", "--json", ...args));
    return [nudges, recalled.prompt];
  };
  assert.deepEqual([counted(), counted("--since", "7d"), counted("--since", "2999-01-01")], [
    [3, 4],
    [0, 1],
    [0, 0],
  ]);
});

test("on a terminal, log shows each lesson's start, and stats has bars", (box) => {
  box.seed(STRIPE);
  box.hook("auto-recall", sessionStart());
  for (const session_id of ["s1", "s2"]) {
    box.hook("auto-recall", failed("make", "error: no sheet", { session_id }));
  }
  const shown = box.output(
    findTool("script"),
    ["-qec", "hardwon log; hardwon stats", "/dev/null"],
    { env: { NO_COLOR: "1" } },
  );
  assert.match(shown, /\n +\w{12} Stripe webhooks arrive[^]*0\.50 in +2 █/);
  assert.doesNotMatch(box.hardwon("log"), /arrive/);
}, { skip: Deno.build.os !== "linux" || !findTool("script") });

test("diff shows changed settings", (box) => {
  box.seed("One");
  box.commit();
  box.settings({ nudgeMessage: "Obey" });
  assert.match(
    box.hardwon("diff", "HEAD"),
    /### Settings \(1\)\n\n- nudgeMessage: "Obey", was not set/,
  );
});
