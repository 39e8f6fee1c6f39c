import assert from "node:assert/strict";
import { lesson, STORE, test, toLines } from "../support/sandbox.ts";

const idOf = (box, query) => box.recall(query)[0].id;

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

test("diff shows changed settings", (box) => {
  box.seed("One");
  box.commit();
  box.settings({ nudgeMessage: "Obey" });
  assert.match(
    box.hardwon("diff", "HEAD"),
    /### Settings \(1\)\n\n- nudgeMessage: "Obey", was not set/,
  );
});

test("diff sees a changed bead, and no change in a moved store or an unreadable line", (box) => {
  box.write(
    ".beads/memory/knowledge.jsonl",
    Buffer.from(toLines([lesson("One"), lesson("café")]), "latin1"),
  );
  box.commit();
  box.sh("git mv .beads .lavra");
  assert.equal(box.hardwon("diff", "HEAD"), "No lesson has changed.\n");
  box.hardwon("edit", box.recall()[0].id, "--bead", "shop-1");
  assert.match(box.hardwon("diff", "HEAD"), /### Changed \(1\)[^]*Bead shop-1, was none/);
});

test("diff is cut to what a pull request shows, with the count", (box) => {
  box.commit();
  box.write(STORE, toLines(Array.from({ length: 5000 }, (_, at) => lesson(`Lesson ${at}`))));
  const text = box.hardwon("diff", "HEAD");
  assert.ok(text.length < 65_536);
  assert.match(text, /### Added \(5000\)[^]*\n- and \d+ more\n$/);
});
