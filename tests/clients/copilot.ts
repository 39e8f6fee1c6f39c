import { nativeProgram } from "../../scripts/npm_programs.ts";
import { DUMMY_KEY } from "../support/sandbox.ts";
import { CHAT_COMPLETIONS_API } from "./chat_completions.ts";
import { call, finished, MockModel } from "./mock_model.ts";

const COPILOT = nativeProgram(
  `${import.meta.dirname}/npm`,
  "@github+copilot-*/node_modules/@github/*/copilot",
);

export const copilotBash = (command) => call("bash", { command, description: "work" });

/** One session of `copilot -p`, resumed for each further prompt. */
export async function copilot(box, script, { prompts = [Object.keys(script)[0]] } = {}) {
  await using model = new MockModel(CHAT_COMPLETIONS_API, script);
  const env = {
    PATH: `${box.bin}:/usr/bin:/bin`,
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_ALLOW_ALL: "true",
    COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
    COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
    COPILOT_MODEL: "mock",
  };
  for (const [turn, prompt] of prompts.entries()) {
    await finished(box.start(COPILOT, [...turn ? ["--continue"] : [], "-p", prompt], { env }));
  }
  return model;
}
