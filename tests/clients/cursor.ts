/** Cursor's SDK against a mock of Cursor's server, which asks for each step and keeps what comes back. */
import { Buffer } from "node:buffer";
import process from "node:process";
import { DUMMY_KEY } from "../support/sandbox.ts";
import { finished } from "./mock_model.ts";

const SDK = `${import.meta.dirname}/npm/node_modules/@cursor/sdk/dist/esm/index.js`;

/** One message of a Connect stream. */
function frame(message, isLast = false) {
  const bytes = Buffer.from(JSON.stringify(message));
  const head = Buffer.from([isLast ? 2 : 0, 0, 0, 0, 0]);
  head.writeUInt32BE(bytes.length, 1);
  return Buffer.concat([head, bytes]);
}

/** The SDK answers in protobuf, and ends each step with this message. */
const endOfStep = (step) => Buffer.from([0x2a, 4, 0x0a, 2, 8, step]);

const toolCall = (fields) => ({ ...fields, toolCallId: crypto.randomUUID() });

export const CONTEXT = { requestContextArgs: {} };
export const promptHook = (prompt) => ({
  executeHookArgs: {
    request: { beforeSubmitPrompt: { prompt, conversationId: "talk", generationId: "turn" } },
  },
});
export const shell = (command) => ({
  shellStreamArgs: toolCall({ command, timeout: 20_000, parsingResult: {}, skipApproval: true }),
});
export const write = (path, fileText) => ({ writeArgs: toolCall({ path, fileText }) });
export const read = (path) => ({ readArgs: toolCall({ path }) });

/** One session. Gives what the SDK sent with the prompt, and then for each step. */
export async function cursor(box, prompt, steps) {
  const replies = [""];
  let onClose = () => {};
  const prompted = Promise.withResolvers();
  async function* run() {
    await prompted.promise;
    for (const step of steps) {
      const id = replies.push("") - 1;
      const closed = new Promise((resolve) => onClose = resolve);
      yield frame({ execServerMessage: { id, execId: crypto.randomUUID(), ...step } });
      await closed;
    }
    yield frame({ interactionUpdate: { turnEnded: {} } });
    yield frame({}, true);
  }
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => {
      const body = await request.text();
      const path = new URL(request.url).pathname;

      if (path.endsWith("exchange_user_api_key")) return Response.json({ accessToken: DUMMY_KEY });
      if (path === "/v1/models") {
        return Response.json({
          items: [{ id: "mock", displayName: "Mock" }],
        });
      }
      if (path.endsWith("/RunSSE")) {
        return new Response(ReadableStream.from(run()), {
          headers: { "content-type": "application/connect+json" },
        });
      }
      if (path.endsWith("/BidiAppend")) {
        const message = Buffer.from(JSON.parse(body).data, "hex");
        replies[replies.length - 1] += message;
        prompted.resolve();
        if (message.includes(endOfStep(replies.length - 1))) onClose();
      }
      return Response.json({});
    },
  );
  const script = box.write(
    "../cursor.mjs",
    `
    import { Agent } from ${JSON.stringify(SDK)};
    const local = { cwd: process.cwd(), settingSources: ["project", "user"] };
    const agent = await Agent.create({ model: { id: "mock" }, local });
    await (await agent.send(${JSON.stringify(prompt)})).wait();
    process.exit(0);`,
  );
  const env = {
    PATH: `${box.bin}:/usr/bin:/bin`,
    SHELL: "/bin/bash",
    CURSOR_API_KEY: DUMMY_KEY,
    CURSOR_BACKEND_URL: `http://127.0.0.1:${server.addr.port}`,
  };
  await finished(
    box.start(process.execPath, [
      "run",
      "-A",
      "--quiet",
      "--no-config",
      "--node-modules-dir=manual",
      script,
    ], { env }),
  );
  return replies;
}
