import { createInterface } from "node:readline";
import { nativeProgram } from "../../scripts/npm_programs.ts";
import { DUMMY_KEY } from "../support/sandbox.ts";
import { call, finished, MockModel } from "./mock_model.ts";

export const CLAUDE = nativeProgram(
  `${import.meta.dirname}/npm`,
  "@anthropic-ai+claude-code-*/node_modules/@anthropic-ai/*/claude",
);

const MESSAGES_API = {
  path: /^\/v1\/messages$/,
  // Requests without tools, for a title or a suggestion, belong to no conversation.
  opening: ({ tools, messages }) =>
    tools?.length && !JSON.stringify(messages.at(-1)).includes("[SUGGESTION MODE")
      ? messages[0]
      : "",
  conversation: ({ messages }) => messages.filter(({ role }) => role !== "assistant"),
  // A list is several calls in one reply. A turn that `fills` the context makes the client compact it.
  reply(turn, id) {
    const blocks = [turn].flat().flatMap((part, index) => {
      const [content_block, delta] = typeof part === "string"
        ? [{ type: "text", text: "" }, { type: "text_delta", text: part }]
        : [
          { type: "tool_use", id: `toolu_${id}_${index}`, name: part.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(part.input) },
        ];
      return [
        { type: "content_block_start", index, content_block },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    });
    const stop_reason = typeof turn === "string" ? "end_turn" : "tool_use";
    const usage = { input_tokens: turn.fills ? 975_000 : 100, output_tokens: 10 };
    const message = { id, type: "message", role: "assistant", model: "mock", content: [], usage };
    return [
      { type: "message_start", message },
      ...blocks,
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ];
  },
};

export const bash = (command) => call("Bash", { command });

export function subagent(prompt, more = {}) {
  return call("Agent", { description: "work", subagent_type: "general-purpose", prompt, ...more });
}

export function allowing(tools = "Bash,Edit,Write,Agent,mcp__obsidian") {
  return ["--permission-mode", "default", "--allowedTools", tools];
}

export function mockClaude(script) {
  return new MockModel(MESSAGES_API, script);
}

export function claudeEnvironment(box, model) {
  box.write("../tmp/keep", "");
  return {
    PATH: `${box.bin}:/usr/bin:/bin`,
    SHELL: "/bin/bash",
    TMPDIR: box.path("../tmp"),
    CLAUDE_CODE_TMPDIR: box.path("../tmp"),
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
}

/** Answers the dialogs of an interactive first run. */
export function skipOnboarding(box) {
  box.write("../home/.claude/.claude.json", {
    hasCompletedOnboarding: true,
    theme: "dark",
    customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)], rejected: [] },
    projects: { [box.project]: { hasTrustDialogAccepted: true } },
  });
}

/** One session in print mode. Its first prompt is the script's first marker unless given. */
export async function claude(box, script, options = {}) {
  const { prompts = [Object.keys(script)[0]], args = [], cwd, tools, program = CLAUDE } = options;
  await using model = mockClaude(script);
  const formats = ["--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
  const session = box.start(program, ["-p", ...formats, ...allowing(tools), ...args], {
    env: claudeEnvironment(box, model),
    input: null,
    cwd,
  });
  const { stdin, stdout } = session.child;
  const waiting = [...prompts];
  const typeNext = () => {
    const message = { role: "user", content: waiting.shift() };
    if (message.content) stdin.write(`${JSON.stringify({ type: "user", message })}\n`);
    else stdin.end();
  };
  createInterface({ input: stdout }).on("line", (line) => {
    if (JSON.parse(line).type === "result") typeNext();
  });
  typeNext();
  await finished(session);
  return model;
}
