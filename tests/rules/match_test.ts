import assert from "node:assert/strict";
import { changeOf } from "../../lib/agents/dialect.ts";
import { patchChanges } from "../../lib/agents/patch.ts";
import { additions } from "../../lib/rules/content_pattern.ts";
import { decide, nameOf } from "../../lib/rules/decide.ts";
import { coversPath } from "../../lib/rules/file_pattern.ts";
import { mayMeetPath } from "../../lib/rules/quick.ts";
import { EVERY_BRANCH, holdsOn } from "../../lib/rules/rule.ts";
import { rulesInForce, withRules } from "../../lib/rules/stored.ts";
import { latestRules, ruleEntries } from "../../lib/store/rule_entries.ts";
import { table } from "../support/table.ts";

const GLOBS = [
  ["src/gen/**", "src/gen/a/.b.ts", true],
  ["src/gen", "src/gen/a.ts", true],
  ["*.lock", "api/deno.lock", true],
  ["*.{lock,sum}", "go.sum", true],
  ["app/[id]/*.tsx", "app/[id]/page.tsx", true],
  ["src/*.ts", "src/gen/a.ts", false],
];

table("a file's rule covers the paths of its glob", GLOBS, (pattern, path) => {
  const rule = { on: "file", pattern };
  return mayMeetPath(rule, path) && coversPath(rule, path);
});

table("a content rule finds its text only on added lines", [
  ["exec(", "", "a\nexec(b)", [2]],
  ["exec(", "", "re.exec(a); myexec(b)", []],
  ["exec(", "", "[...exec(a)]", [1]],
  ["any", "", "many anyway\nx: any;", [2]],
  ["any", "", "größany", []],
  [".only(", "", "it.only(a)", [1]],
  ["from * import", "", "from a.b import c\nfrom\nimport", [1]],
  ["a.b", "", "axb", []],
  ["TODO", "TODO a\nb", "b\nTODO c", []],
  ["TODO", "TODO a\r\nb", "TODO b\nTODO a", [1]],
  ["TODO", "TODO", "TODO TODO", [1]],
], (pattern, before, after) => additions(before, after, pattern).map(({ line }) => line));

const REPLACED = { path: "a", replacements: [{ from: "x", to: "y", isEverywhere: false }] };

table("each tool's input gives the change that it makes", [
  [{ content: "y" }, { path: "a", content: "y" }],
  [{ file_text: "y" }, { path: "a", content: "y" }],
  [{ old_string: "x", new_string: "y" }, REPLACED],
  [{ old_str: "x", new_str: "y" }, REPLACED],
  [{ oldString: "x", newString: "y" }, REPLACED],
  [{ edits: [{ oldString: "x", newString: "y" }] }, REPLACED],
  [{ new_source: "y" }, { path: "a", replacements: [{ from: "", to: "y", isEverywhere: false }] }],
], (input) => changeOf("a", input));

Deno.test("a patch gives each file its own lines", () => {
  assert.deepEqual(
    patchChanges(
      "*** Begin Patch\n*** Add File: a\n+x\n*** Update File: b\n@@\n k\n-x\n+y\n*** End Patch",
    ),
    [
      { path: "a", content: "x" },
      { path: "b", replacements: [{ from: "x", to: "y" }] },
    ],
  );
});

/** A hit is "level kind", and the context is which of its sets hold the first hit. */
table("the firmest rule that is not resting decides a call", [
  [["remind command"], [], "remind"],
  [["remind command"], ["stopping"], "remind"],
  [["remind command"], ["stopping", "repeated"], "override"],
  [["remind command"], ["stopping", "heard"], "pass"],
  [["deny command"], ["stopping", "heard"], "deny"],
  [["remind command"], ["overridden"], "pass"],
  [["remind command"], ["read"], "remind"],
  [["remind content"], ["read"], "remind"],
  [["remind file"], ["read"], "pass"],
  [["remind file"], ["read", "stopping"], "remind"],
  [["remind command"], ["full"], "capped"],
  [["remind command"], ["full", "stopping"], "remind"],
  [["ask command"], ["stopping", "repeated", "full"], "ask"],
  [["deny file"], ["read", "stopping", "repeated", "overridden", "full"], "deny"],
  [["remind command", "ask command", "deny command"], [], "deny"],
  [["remind command", "deny command"], ["stopping", "repeated"], "deny"],
], (given, context) => {
  const hits = given.map((text, id) => ({
    lesson: { id },
    rule: { level: text.split(" ")[0], on: text.split(" ")[1], pattern: "x" },
  }));
  const having = (name, item = nameOf(hits[0])) => new Set(context.includes(name) ? [item] : []);
  const { level, overrides, isCapped } = decide(hits, {
    stopping: new Set([...having("stopping"), ...context.includes("full") ? "0123456789" : ""]),
    repeated: having("repeated"),
    heard: having("heard"),
    overridden: having("overridden"),
    read: having("read", 0),
  });
  return overrides.length > 0 ? "override" : level ?? (isCapped ? "capped" : "pass");
});

const line = (...rules) => ({
  json: JSON.stringify({ rules: rules.map((rule) => ({ on: "command", pattern: "x", ...rule })) }),
});

table(
  "after a merge the latest revision of a rule is in force",
  [
    [[{ revision: 1 }, { revision: 2 }], []],
    [[{ revision: 3 }, { revision: 2 }], ["remind"]],
    [[{ revision: 3, level: "deny" }, { revision: 3, level: "ask" }], ["deny"]],
    [[{ revision: 1, level: "deny" }, { revision: 3, on: "command-where", branch: ["main"] }], [
      "remind",
    ]],
    [[{ on: "mcp" }], []],
  ],
  (versions) =>
    rulesInForce(latestRules(versions.flatMap((rule) => ruleEntries(line(rule))))).map((
      { level },
    ) => level),
);

Deno.test("a change to one rule keeps unknown kinds and fields", () => {
  const entries = ruleEntries(
    line({ revision: 1, note: "kept" }, { on: "mcp", revision: 1, server: "db" }),
  );
  assert.deepEqual(withRules(entries, [{ on: "command", pattern: "x", level: "deny" }], true), [
    { on: "command", pattern: "x", revision: 3, note: "kept", level: "deny" },
    { on: "mcp", pattern: "x", revision: 1, server: "db" },
  ]);
});

table("a rule for main and releases holds on just those branches", [
  [["main"], true],
  [["release/1.2"], true],
  [["fix", "main"], true],
  [[EVERY_BRANCH], true],
  [["maintenance"], false],
  [[], false],
], (changed) => holdsOn({ branch: ["main", "release/*"] }, () => changed));
