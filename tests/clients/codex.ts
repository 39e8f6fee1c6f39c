import { globSync } from "node:fs";
import { nativeProgram } from "../../scripts/npm_programs.ts";
import { DUMMY_KEY } from "../support/sandbox.ts";
import { call, finished, MockModel } from "./mock_model.ts";

const CODEX = nativeProgram(
  `${import.meta.dirname}/npm`,
  "@openai+codex@0.177*/node_modules/@openai/codex/vendor/*/bin/codex",
);

/** The last release whose rollouts have no completed items. Only one system's build is pinned. */
export const [OLD_CODEX] = globSync(
  `${import.meta.dirname}/npm/node_modules/.deno/@openai+codex@0.140*/node_modules/@openai/codex/vendor/*/bin/codex`,
);

function itemFor(turn, call_id) {
  if (typeof turn === "string") {
    return { type: "message", role: "assistant", content: [{ type: "output_text", text: turn }] };
  }
  const { input, ...named } = turn;
  return typeof input === "string"
    ? { type: "custom_tool_call", call_id, input, ...named }
    : { type: "function_call", call_id, arguments: JSON.stringify(input), ...named };
}

const RESPONSES_API = {
  path: /^\/v1\/responses$/,
  opening: ({ input }) => input.filter(({ role }) => role === "user"),
  conversation: ({ input }) =>
    input.filter(({ role, type }) => role ? role !== "assistant" : type.endsWith("_output")),
  reply(turn, id) {
    const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: itemFor(turn, id) },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

export const exec = (cmd) => call("exec_command", { cmd, login: false });

/** One session of `codex exec`, resumed for each further prompt. */
export async function codex(box, script, options = {}) {
  const { prompts = [Object.keys(script)[0]], vault, usesDefaultModel, program = CODEX, cwd } =
    options;
  await using model = new MockModel(RESPONSES_API, script);
  box.write(
    "../home/.codex/config.toml",
    `${usesDefaultModel ? "" : 'model = "gpt-5.5"'}
model_provider = "mock"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
${vault ? `mcp_servers.obsidian.command = "${vault}"` : ""}

[model_providers.mock]
name = "mock"
base_url = "${model.url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
`,
  );
  const env = { PATH: `${box.bin}:/usr/bin:/bin`, MOCK_KEY: DUMMY_KEY };
  for (const [turn, prompt] of prompts.entries()) {
    // The flag stands in for the approval that a user gives in /hooks.
    const args = ["exec", "--dangerously-bypass-hook-trust", ...turn ? ["resume", "--last"] : []];
    await finished(box.start(program, [...args, prompt], { env, cwd }));
  }
  return model;
}
