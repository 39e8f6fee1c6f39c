import assert from "node:assert/strict";
import { lessonId } from "../../lib/lesson/identity.ts";
import { describeRule } from "../../lib/rules/rule.ts";
import { ruledIn } from "../../lib/rules/stored.ts";
import { foldRules, storeLines } from "../../lib/store/contents.ts";
import { fold } from "../../lib/store/fold.ts";
import { table } from "../support/table.ts";

const line = (content, more) => JSON.stringify({ type: "fact", content, ...more });
const idOf = (content) => lessonId({ type: "fact", content });
const retired = (content, revision, more = {}, fields = {}) =>
  line(content, { ...fields, retirement: { id: idOf(content), revision, ...more } });
const purged = (content, revision) =>
  JSON.stringify({ retirement: { id: idOf(content), revision, purged: true } });
const rule = (pattern, revision, level) => ({
  rules: [{ on: "command", pattern, revision, level }],
});

/** Each live lesson with its bead and rules. A fold of the ruled lines alone must give the same rules. */
function folded(_, { archive = [], active = [], records = [] }) {
  const files = {
    "knowledge.archive.jsonl": archive,
    "knowledge.jsonl": active,
    "knowledge.retired.jsonl": records,
  };
  const read = (name) => Buffer.from(files[name].join("\n"));
  const contents = fold(storeLines(read));
  const rulesOf = (from) =>
    new Map(ruledIn(from).map(({ lesson, rules }) => [lesson.id, rules.map(describeRule)]));
  assert.deepEqual(rulesOf(foldRules(read)), rulesOf(contents));
  return [...contents.lessons.values()].map(({ id, content, bead }) =>
    [content, bead || [], rulesOf(contents).get(id) ?? []].flat().join(" ")
  );
}

table("the fold gives the live lessons and their rules", [
  ["the archive comes first", { archive: [line("A")], active: [line("B")] }, ["A", "B"]],
  ["doubles are one lesson, and the last gives its fields", {
    archive: [line("A", { bead: "x" })],
    active: [line("B"), line("A", { bead: "y" })],
  }, ["A y", "B"]],
  ["markers and torn lines are passed over", { active: ["<<<<<<< a", "{torn", line("A")] }, ["A"]],
  ["an odd revision retires", { active: [line("A")], records: [retired("A", 1)] }, []],
  ["the highest revision counts, in any order", {
    active: [line("A")],
    records: [retired("A", 2), retired("A", 1)],
  }, ["A"]],
  ["a restored lesson needs no line", { records: [retired("A", 2)] }, ["A"]],
  ["a purge hides a line that came back", { active: [line("A")], records: [purged("A", 1)] }, []],
  ["of equal revisions a purge takes the text, when it is last", {
    records: [retired("A", 2), purged("A", 2)],
  }, []],
  ["of equal revisions a purge takes the text, when it is first", {
    records: [purged("A", 2), retired("A", 2)],
  }, []],
  ["a rule's highest revision counts", {
    active: [line("A", rule("x", 2)), line("A", rule("x", 1))],
  }, ["A"]],
  ["of equal revisions the firmer counts", {
    active: [line("A", rule("x", 1, "deny")), line("A", rule("x", 1))],
  }, ["A --on-command x --level deny"]],
  ["a rule on any line of a lesson counts", { active: [line("A", rule("x", 1)), line("A")] }, [
    "A --on-command x",
  ]],
  ["a retired lesson's rule is off", {
    active: [line("A", rule("x", 1))],
    records: [retired("A", 1)],
  }, []],
  ["a later rule goes to the replacement", {
    active: [line("A", rule("x", 1)), line("B")],
    records: [retired("A", 1, { replaced_by: idOf("B") })],
  }, ["B --on-command x"]],
  ["a rule that the replacement dropped stays off", {
    active: [line("B")],
    records: [retired("A", 1, { replaced_by: idOf("B") }, rule("x", 1))],
  }, ["B"]],
], folded);
