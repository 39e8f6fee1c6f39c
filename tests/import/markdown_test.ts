import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readDocument } from "../../lib/import/markdown/document.ts";
import { excerptsIn } from "../../lib/import/markdown/formats.ts";
import { table } from "../support/table.ts";

/** Each lesson, and then what was left out. */
function taught(path, markdown) {
  const { excerpts, leftOut } = excerptsIn(readDocument(markdown), path);
  return [
    ...excerpts.map(({ context, text }) => [...context, text].join("\n")),
    ...leftOut.map((why) => `(${why})`),
  ];
}

const SOLUTION =
  '---\ntitle: Checkout hangs\nsymptoms:\n  - "Error: lock wait"\n---\n## Root Cause\nA migration holds the table.\n## Solution\nSet **lock_timeout**.\n';
const SOLVED = [
  "Checkout hangs\nError: lock wait\n## Root Cause\nA migration holds the table.\n## Solution\nSet **lock_timeout**.",
];
const decision = (status, label = "Status") =>
  `# 3. Use SQL\n\n## ${label}\n\n${status}\n\n## Context\n\nMuch.\n\n## Decision\n\nWe join a lot.\n`;
const DECIDED = ["3. Use SQL\n## Decision\nWe join a lot."];

table("a document in a known format gives its lessons", [
  ["docs/solutions/a.md", SOLUTION, SOLVED],
  ["docs/solutions/crlf.md", SOLUTION.replaceAll("\n", "\r\n"), SOLVED],
  ["docs/solutions/pasted.md", SOLUTION.replaceAll("## ", "\x1b[1m## "), SOLVED],
  ["docs/adr/0003-sql.md", decision("Accepted"), DECIDED],
  ["docs/adr/0003-fr.md", decision("Accepté", "Statut"), DECIDED],
  ["docs/adr/0004-old.md", decision("Superseded by 5"), [
    '(decision whose status is "Superseded by 5")',
  ]],
  ["docs/adr/0005-de.md", decision("Abgelehnt"), ['(decision whose status is "Abgelehnt")']],
  ["docs/adr/0006-hu.md", decision("Elutasítva", "Állapot"), [
    '(decision whose status is "Elutasítva")',
  ]],
  [
    "docs/adr/0007-head.md",
    "# A\n\n| Date | Status |\n|-|-|\n| 2026-01-02 | Draft |\n\n## Decision\nB",
    ['(decision whose status is "Draft")'],
  ],
  ["docs/adr/template.md", decision("Accepted"), ["(template)"]],
  ["docs/adr/README.md", "- [Use SQL for all of it](0003-sql.md)", ["(index)"]],
  [
    ".learnings/2026-01-02-cdn.md",
    "# CDN\n## What I Learned\n- Purges take a whole minute\n## Key Files\n- src/cdn.ts",
    ["CDN\n- Purges take a whole minute", '(section beside "What I Learned")'],
  ],
  [
    "LEARNINGS.md",
    "## [LRN-20260102-001] correction\n### Summary\nUse uv\n### Suggested Action\nDrop pip",
    ["Use uv\n### Suggested Action\nDrop pip"],
  ],
  [
    "feedback.md",
    "---\ndescription: Tests: no mocks\nmetadata:\n  type: feedback\n---\nThey hid a fault.",
    ["Tests: no mocks\nThey hid a fault."],
  ],
  ["me.md", "---\ntype: user\n---\nLikes short answers.", ["(note about the user)"]],
], taught);

const AS_WRITTEN = [
  "Never edit src/**/gen/**",
  "2**10 bytes and 2**20",
  "Call `handlers[name](event)` once",
  "Keep `a` > b true",
  "Use UTC always",
];
const ONE_LESSON = [
  "Reset it so:\n```\ncd db\nrm -rf data\nmake seed\n```",
  "Known issue: uploads stall.\nWorkaround: retry once.",
  "- Known issue: uploads stall\n- Workaround: retry once",
  "- The build fails on ARM\n- Fix: turn off Rosetta",
  "## 问题\n上传卡住\n## 原因\n代理超时\n## 修复\n重试一次",
  "1. Ruff\n2. Black",
];

table("any other document is cut into lessons by its structure", [
  ...AS_WRITTEN.map((text) => [`- ${text}`, [text]]),
  ...ONE_LESSON.map((text) => [text, [text]]),
  ["Known issue: a stalls.\n\nWorkaround: retry.\n\nKnown issue: b hangs.\n\nWorkaround: wait.", [
    "Known issue: a stalls.\nWorkaround: retry.",
    "Known issue: b hangs.\nWorkaround: wait.",
  ]],
  ["Never do these:\n- Run migrations against production\n- Push on a Friday", [
    "Never do these:\n- Run migrations against production",
    "Never do these:\n- Push on a Friday",
  ]],
  [
    "# Forbidden\n## Source maps\n- Ship them to production\n## Template literals\n- Build SQL with them",
    [
      "Forbidden\nSource maps\n- Ship them to production",
      "Forbidden\nTemplate literals\n- Build SQL with them",
    ],
  ],
  [
    "## 2026-01-02\n**Never mock the database.** It hid a fault.\n\n**Pin the compiler version.** It drifts.",
    ["**Never mock the database.** It hid a fault.", "**Pin the compiler version.** It drifts."],
  ],
  ["## 2026-01-02\n**Mistake:** One key.\n\n**Rule:** Add the tenant.", [
    "**Mistake:** One key.\n**Rule:** Add the tenant.",
  ]],
  ["| Error | Fix |\n|-|-|\n| EPIPE | Retry |\n| EMFILE | Close |", [
    "| Error | Fix |\n| EPIPE | Retry |",
    "| Error | Fix |\n| EMFILE | Close |",
  ]],
  ["Deploy so:\n1. Stop the workers first\n2. Then run the migration", [
    "Deploy so:\n1. Stop the workers first\n2. Then run the migration",
  ]],
  ["## 2026-01-02\n1. Pin the compiler version\n2. Never mock the database", [
    "Pin the compiler version",
    "Never mock the database",
  ]],
  ["- Pin the compiler version\n\n## Things to add here later on", ["Pin the compiler version"]],
  ["## Contents\n- [Uploads and more](#uploads)", ["(link or reference alone)"]],
], (markdown) => taught("notes.md", markdown));

const entry = (title, ...parts) => `## ${title}\n${parts.join("\n")}`;
const inGerman = (
  title,
) => [
  title,
  `### Problem\n${title} hängt.`,
  `### Ursache\n- Proxy\n- Netz`,
  `### Lösung\n${title} neu starten.`,
];

table("headings and labels that repeat are the parts of one lesson, in any language", [
  [
    ["Upload", "Export"].map((title) => entry(...inGerman(title))).join("\n"),
    ["Upload", "Export"].map((title) => inGerman(title).join("\n")),
  ],
  ["## Ongelma\nA jumittuu.\n## Ratkaisu\nOdota.\n## Ongelma\nB kaatuu.\n## Ratkaisu\nYritä.", [
    "## Ongelma\nA jumittuu.\n## Ratkaisu\nOdota.",
    "## Ongelma\nB kaatuu.\n## Ratkaisu\nYritä.",
  ]],
  [
    "- Síntoma: se cuelga A\n- Arreglo: espera un poco\n- Síntoma: se cae B\n- Arreglo: prueba otra vez",
    [
      "- Síntoma: se cuelga A\n- Arreglo: espera un poco",
      "- Síntoma: se cae B\n- Arreglo: prueba otra vez",
    ],
  ],
  [
    "**Problem:** It hangs.\n\n**Seen in**:\n- uploads at night\n- exports by day\n\n**Fix:** Wait.",
    [
      "**Problem:** It hangs.\n**Seen in**:\n- uploads at night\n- exports by day\n**Fix:** Wait.",
    ],
  ],
  ["**症状：** 止まる\n**対策：** 待つ\n\n**症状：** 落ちる\n**対策：** 再試行", [
    "**症状：** 止まる\n**対策：** 待つ",
    "**症状：** 落ちる\n**対策：** 再試行",
  ]],
], (markdown) => taught("notes.md", markdown));

const day = (date, ...parts) =>
  entry(
    date,
    ...parts.map((heading) =>
      `### ${heading}\n- ${heading} needs one thing\n- ${heading} needs another thing`
    ),
  );

table("a plain list gives a lesson for each item, also under topics that repeat", [
  [
    [day("2026-01-02", "Backend", "Frontend"), day("2026-01-03", "Backend", "Frontend")].join("\n"),
    8,
  ],
  [
    ["A", "B"].map((title) =>
      entry(
        title,
        "### Task\nIt was long.\n### Result\nIt works.\n### Lessons\n- Pin the compiler version\n- Never mock the database",
      )
    ).join("\n"),
    8,
  ],
  [
    "- Git: sign each commit\n- Tests: no real clock\n- Tests: no shared state\n- Git: never force a push",
    4,
  ],
], (markdown) => taught("notes.md", markdown).length);

const SHAPES = [
  "# §",
  "## §",
  "### § a b c d",
  "## Fix",
  "§ is so.",
  "§:",
  "**§ goes first.** More",
  "**Cause:** §",
  "Fix: §",
  "- § one two",
  "- §",
  "- Cause: §",
  "  - § nested",
  "1. § a b",
  "```\n§\n```",
  "> §",
  "| a | b |\n|-|-|\n| § | c |",
  `§ ${"long. ".repeat(300)}`,
];

Deno.test("each lesson is made of spans of its document, and no item is lost", async () => {
  const blocks = fc.array(fc.tuple(fc.constantFrom(...SHAPES), fc.constantFrom("\n", "\n\n")), {
    maxLength: 14,
  });
  await fc.assert(
    fc.property(blocks, (chosen) => {
      const markdown = chosen.map(([shape, gap], at) => shape.replace("§", `item${at}x`) + gap)
        .join("");
      const lessons = taught("notes.md", markdown).filter((text) => !text.startsWith("("));
      assert.deepEqual(
        lessons.flatMap((text) => text.split("\n")).filter((line) => !markdown.includes(line)),
        [],
      );
      const items = chosen.flatMap(([shape], at) =>
        shape.includes("§") && !shape.startsWith("#") ? `item${at}x` : []
      );
      assert.deepEqual(items.filter((item) => !lessons.some((text) => text.includes(item))), []);
    }),
    { seed: 48, numRuns: 300 },
  );
});
