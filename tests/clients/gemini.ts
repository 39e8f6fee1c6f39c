import { DUMMY_KEY, findTool } from "../support/sandbox.ts";
import { call, finished, MockModel } from "./mock_model.ts";

const GEMINI = `${import.meta.dirname}/npm/node_modules/@google/gemini-cli/bundle/gemini.js`;

/** Gemini CLI is a Node program. */
export const NODE = findTool("node");

const GENERATE_API = {
  path: /:streamGenerateContent$/,
  opening: ({ contents }) => contents.filter(({ role }) => role === "user"),
  conversation: ({ contents }) => contents.filter(({ role }) => role === "user"),
  reply(turn) {
    const part = typeof turn === "string"
      ? { text: turn }
      : { functionCall: { name: turn.name, args: turn.input } };
    return [{
      candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
    }];
  },
};

export const shell = (command) => call("run_shell_command", { command });

export function setUpGemini(box, mcpServers = {}) {
  box.write("../home/.gemini/settings.json", {
    security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    mcpServers,
  });
}

/** One session of `gemini -p`, resumed for each further prompt. */
export async function gemini(box, script, { prompts = [Object.keys(script)[0]] } = {}) {
  await using model = new MockModel(GENERATE_API, script);
  const env = {
    PATH: `${box.bin}:/usr/bin:/bin`,
    GEMINI_API_KEY: DUMMY_KEY,
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
  for (const [turn, prompt] of prompts.entries()) {
    const args = ["-m", "gemini-2.5-pro", "--yolo", ...turn ? ["--resume", "latest"] : []];
    await finished(box.start(NODE, [GEMINI, ...args, "-p", prompt], { env }));
  }
  return model;
}
