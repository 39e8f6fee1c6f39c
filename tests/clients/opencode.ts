import { DUMMY_KEY } from "../support/sandbox.ts";
import { CHAT_COMPLETIONS_API } from "./chat_completions.ts";
import { call, finished, MockModel } from "./mock_model.ts";

const OPENCODE = `${import.meta.dirname}/npm/node_modules/opencode-linux-x64/bin/opencode`;

const OPENCODE_2 = `${import.meta.dirname}/npm/node_modules/@opencode/cli-linux-x64/bin/opencode`;
/** Only that system's build is pinned. */
export const RUNS_OPENCODE = Deno.build.target === "x86_64-unknown-linux-gnu";

export const opencodeBash = (command) => call("bash", { command, description: "work" });

/** One session of `opencode run`, continued for each further prompt. */
export async function opencode(box, script, { prompts = [Object.keys(script)[0]], isSecond } = {}) {
  await using model = new MockModel(CHAT_COMPLETIONS_API, script);
  const options = { baseURL: `${model.url}/v1`, apiKey: DUMMY_KEY };
  const env = {
    PATH: `${box.bin}:/usr/bin:/bin`,
    SHELL: "/bin/bash",
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: "mock/mock",
      provider: { mock: { npm: "@ai-sdk/openai-compatible", options, models: { mock: {} } } },
    }),
    // It would install its plugins' types from npm.
    npm_config_offline: "true",
    ...Object.fromEntries(
      ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"].map((
        name,
      ) => [`OPENCODE_DISABLE_${name}`, "1"]),
    ),
  };
  for (const [turn, prompt] of prompts.entries()) {
    const args = [
      "run",
      ...isSecond ? ["--standalone", "--auto"] : [],
      ...turn ? ["--continue"] : [],
    ];
    await finished(box.start(isSecond ? OPENCODE_2 : OPENCODE, [...args, prompt], { env }));
  }
  return model;
}
