// Usage: quality.ts SETS. Each folder in SETS has a corpus.jsonl, which is a store, and a
// queries.jsonl of {query, kind, relevant}, where `relevant` lists the keys of the right answers.
import { globSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import process from "node:process";
import { prompt } from "../support/events.ts";
import { jsonLines, Sandbox, STORE } from "../support/sandbox.ts";

function ndcg(keys, relevant) {
  const wanted = new Set(relevant);
  const gain = (place) => 1 / Math.log2(place + 2);
  const ideal = [...wanted].slice(0, 10).reduce((sum, _, place) => sum + gain(place), 0);
  return keys.reduce((sum, key, place) => sum + (wanted.delete(key) ? gain(place) : 0), 0) / ideal;
}

const sets = globSync(`${process.argv[2]}/*/queries.jsonl`).map((file) => ({
  corpus: readFileSync(`${dirname(file)}/corpus.jsonl`),
  queries: jsonLines(readFileSync(file, "utf8")),
}));

const results = [];
for (const set of sets) {
  using box = new Sandbox();
  box.write(STORE, set.corpus);
  // Each query has a session of its own, so similar titles would count as remarks said again.
  box.settings({ noticeRepeats: false });
  const contextFor = (text) =>
    box.hook("auto-recall", prompt(text, { session_id: crypto.randomUUID() })).context;
  const isAnswered = (text) => contextFor(text) !== "";
  const idOfKey = new Map(box.recall("--limit", "99999").map(({ key, id }) => [key, id]));
  for (const { query, kind, relevant } of set.queries) {
    if (kind === "none") results.push(["everyday prompts that stay silent", !isAnswered(query)]);
    else {
      const keys = box.recall("--limit", "10", "--", query).map(({ key }) => key);
      results.push([`nDCG@10, ${kind}`, ndcg(keys, relevant)]);
    }
    if (kind === "title") {
      const context = contextFor(query);
      results.push([
        "titles that bring a lesson of their bead",
        relevant.some((key) => context.includes(`(id ${idOfKey.get(key)}`)),
      ]);
    }
  }
  for (const { query, kind } of sets.flatMap((other) => other === set ? [] : other.queries)) {
    if (kind === "title") {
      results.push(["other projects' titles that stay silent", !isAnswered(query)]);
    }
  }
}
if (results.length === 0) throw new Error(`no */queries.jsonl in ${process.argv[2]}`);

for (const [measure, rows] of [...Map.groupBy(results, ([measure]) => measure)].sort()) {
  const mean = rows.reduce((sum, [, value]) => sum + Number(value), 0) / rows.length;
  console.log(`${measure.padEnd(42)}${mean.toFixed(3)} of ${rows.length}`);
}
