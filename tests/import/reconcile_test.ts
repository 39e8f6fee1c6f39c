import { reconcile } from "../../lib/import/reconcile.ts";
import { table } from "../support/table.ts";

const imported = (content) => ({ id: content, content, documents: ["a.md"] });
const passage = (content) => ({ id: content, content, ownPart: content, document: "a.md" });
const STEPS = "1. Stop the workers first\n2. Then run the migration";
const CUT = ["Stop the workers first", "Then run the migration"];
table("a second import retires what changed, and keeps what has a rule", [
  ["of a list that was one lesson", STEPS, "plain", CUT, { skipped: [], retired: [undefined] }],
  ["of such a list with a rule", STEPS, "ruled", CUT, { skipped: CUT, retired: [] }],
  ["of such a list that was forgotten", STEPS, "forgotten", CUT, { skipped: CUT, retired: [] }],
  ["of a reworded rule", "Stop all the workers first", "ruled", CUT, {
    skipped: [],
    retired: [CUT[0]],
  }],
  ["of a rule that is gone", "Never deploy on a Friday", "ruled", CUT, {
    skipped: [],
    retired: [],
  }],
], (_, content, state, now) => {
  const old = imported(content);
  const contents = state === "forgotten"
    ? {
      lessons: new Map(),
      retirements: new Map([[old.id, { id: old.id, revision: 1, lesson: old }]]),
    }
    : { lessons: new Map([[old.id, old]]), retirements: new Map() };
  const { forgotten, outdated } = reconcile(
    now.map(passage),
    ["a.md"],
    contents,
    () => state === "ruled",
  );
  return { skipped: [...forgotten], retired: outdated.map(({ successor }) => successor) };
});
