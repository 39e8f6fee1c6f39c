/** Made-up past sessions of a web shop, as Claude Code would have kept them. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

type Step = [command: string, error?: string];

const NO_CORE: Step[] = [
  ["pnpm test", "Error: Cannot find module '@shop/core'"],
  ["pnpm --filter core build"],
  ["pnpm test"],
];
const NO_DRIVER: Step[] = [
  ["pytest tests/api", "E   ModuleNotFoundError: No module named 'psycopg'"],
  ["uv run pytest tests/api"],
];
const DRAFT = "open the PR as a draft";
const CHANGESET = "add a changeset too";

const SESSIONS: { steps: Step[]; remark?: string }[] = [
  { steps: NO_CORE, remark: DRAFT },
  { steps: NO_DRIVER, remark: CHANGESET },
  { steps: [], remark: `no, ${DRAFT}` },
  { steps: [...NO_CORE, ...NO_DRIVER] },
  { steps: NO_CORE, remark: "you forgot to add a changeset" },
  { steps: [], remark: `${DRAFT} please` },
  { steps: NO_CORE, remark: CHANGESET },
  { steps: NO_DRIVER, remark: DRAFT },
  { steps: NO_CORE },
];

function rowsOf([command, error]: Step): object[] {
  const id = crypto.randomUUID();
  const result = {
    type: "tool_result",
    tool_use_id: id,
    is_error: Boolean(error),
    content: error ? `Exit code 1\n${error}` : "",
  };
  return [
    {
      type: "assistant",
      message: { content: [{ type: "tool_use", id, name: "Bash", input: { command } }] },
    },
    { type: "user", message: { content: [result] } },
  ];
}

/** One session a day, up to yesterday. */
export function writeSessions(home: string, cwd: string): void {
  const folder = join(home, ".claude/projects/shop");
  mkdirSync(folder, { recursive: true });
  for (const [day, { steps, remark = "Thanks" }] of SESSIONS.entries()) {
    const sessionId = crypto.randomUUID();
    const timestamp = new Date(Date.now() - (SESSIONS.length - day) * 86_400_000).toISOString();
    const typed = (content: string): object => ({ type: "user", message: { content } });
    const rows = [typed("Go on"), ...steps.flatMap(rowsOf), typed(remark)]
      .map((row) =>
        `${JSON.stringify({ ...row, uuid: crypto.randomUUID(), sessionId, cwd, timestamp })}\n`
      );
    writeFileSync(join(folder, `${sessionId}.jsonl`), rows.join(""));
  }
}
