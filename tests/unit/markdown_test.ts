import { readDocument } from "../../lib/memory/import/markdown/document.ts";
import { teachingsIn } from "../../lib/memory/import/markdown/kinds.ts";
import { table } from "../support/table.ts";

function taught(path, markdown) {
  const found = teachingsIn(readDocument(markdown), path);
  return found.why ?? found.map(({ text }) => text);
}

const SOLUTION = `---
title: Checkout hangs
symptoms:
  - "Error: lock wait"
---
## Root Cause
A migration holds the table.
## Solution
Set **lock_timeout**.
`;
const decision = (status) =>
  `# 3. Use SQL\n\n## Status\n\n${status}\n\n## Context\n\nMuch.\n\n## Decision\n\nWe join a lot.\n`;
const SOLVED = [
  "Checkout hangs. Symptoms: Error: lock wait. Cause: A migration holds the table. Fix: Set lock_timeout.",
];

table("a document", [
  ["docs/solutions/a.md", SOLUTION, SOLVED],
  ["docs/solutions/crlf.md", SOLUTION.replaceAll("\n", "\r\n"), SOLVED],
  ["docs/solutions/pasted.md", SOLUTION.replaceAll("## ", "\x1b[1m##\u00a0"), SOLVED],
  ["docs/adr/0003-sql.md", decision("Accepted"), ["Use SQL. We join a lot."]],
  ["docs/adr/0004-old.md", decision("Superseded by 5"), "decision that does not hold"],
  ["docs/adr/template.md", decision("Accepted"), "template"],
  ["docs/adr/README.md", "- [Use SQL for all of it](0003-sql.md)", "index"],
  [
    "tasks/lessons.md",
    "# Lessons\n## Tax\n- Round each line first\n- Rates change in January\n```\n- only some code in a fence\n```",
    [
      "Round each line first (Tax)",
      "Rates change in January (Tax)",
    ],
  ],
  ["dated.md", "## 2026-01-02: Stale cache\n**Cause:** One key.\n\n**Rule:** Add the tenant.", [
    "Stale cache. Cause: One key. Rule: Add the tenant.",
  ]],
  [
    ".learnings/2026-01-02-cdn.md",
    "# CDN\n## What I Learned\n- Purges take a whole minute\n### Signed links\n- They expire after an hour\n- So make them on demand\n## Key Files\n- src/cdn/and/its/signer.ts",
    [
      "Purges take a whole minute (CDN)",
      "Signed links. They expire after an hour. So make them on demand",
    ],
  ],
  [
    "LEARNINGS.md",
    "## [LRN-20260102-001] correction\n### Summary\nUse uv\n### Suggested Action\nDrop pip",
    ["Use uv. Drop pip"],
  ],
  [
    "feedback.md",
    "---\ndescription: Tests: no mocks\nmetadata:\n  type: feedback\n---\nThey hid a fault.",
    ["Tests: no mocks. They hid a fault."],
  ],
  ["me.md", "---\ntype: user\n---\nLikes short answers.", "note about the user"],
], taught);
