/** OpenCode has no command hooks. This starts those that `hardwon.json` lists, and decides nothing. */
export const PLUGIN = String
  .raw`// Written by "hardwon install --agent opencode". On any fault the session goes on.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";

function entriesFor({ hook_event_name, tool_name }) {
  const { hooks } = JSON.parse(readFileSync(new URL("../hardwon.json", import.meta.url), "utf8"));
  return (hooks[hook_event_name] ?? [])
    .filter(({ matcher }) => !matcher || matcher.split("|").includes(tool_name))
    .flatMap((group) => group.hooks);
}

async function ask({ words: [program, ...args], timeout }, event) {
  const reply = await new Promise((resolve) => {
    const options = { timeout: timeout * 1000, killSignal: "SIGKILL", windowsHide: true };
    const child = execFile(program, args, options, (_, output) => resolve(output));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  });
  return JSON.parse(reply || "{}");
}

function connect(directory, notify) {
  const subagents = new Set();
  const started = new Set();
  const compacted = new Set();

  async function send(name, session, fields) {
    try {
      const event = {
        client: "opencode",
        hook_event_name: name,
        session_id: session,
        agent_id: subagents.has(session) ? session : "",
        cwd: directory,
        ...fields,
      };
      const replies = await Promise.all(entriesFor(event).map((entry) => ask(entry, event).catch(() => ({}))));
      const joined = (part) => replies.map((reply) => reply[part]).filter(Boolean).join("\n\n");
      if (joined("notice")) Promise.resolve(joined("notice")).then(notify).catch(() => {});
      return { context: joined("context"), block: joined("block") };
    } catch {
      return {};
    }
  }

  async function contextFor(name, session, fields) {
    const is_compacted = compacted.delete(session);
    const isNew = !started.has(session) && !subagents.has(session);
    started.add(session);
    const opening = isNew || is_compacted ? await send("session.start", session, { is_compacted }) : {};
    return [opening, await send(name, session, fields)].map(({ context }) => context).filter(Boolean).join("\n\n");
  }

  return {
    subagents,
    compacted,
    onPrompt: (session, message_id, prompt) => contextFor("chat.message", session, { prompt, message_id }),
    async beforeCall(session, tool_use_id, tool_name, tool_input) {
      const { block } = await send("tool.execute.before", session, { tool_name, tool_use_id, tool_input });
      if (block) throw new Error(block);
    },
    afterCall: (session, tool_use_id, tool_name, tool_input, output, metadata) =>
      contextFor("tool.execute.after", session, {
        tool_name,
        tool_use_id,
        tool_input,
        output,
        exit: metadata?.exit,
        output_path: metadata?.outputPath,
      }),
  };
}

// OpenCode 1
async function server({ client, directory }) {
  const hooks = connect(directory, (message) => client.tui.showToast({ body: { message, variant: "info" } }));
  return {
    async event({ event: { type, properties } }) {
      if (type.startsWith("session.") && properties?.info?.parentID) hooks.subagents.add(properties.info.id);
      if (type === "session.compacted") hooks.compacted.add(properties?.sessionID);
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      const prompt = parts.filter((part) => part.type === "text" && !part.synthetic).map(({ text }) => text).join("\n");
      const text = await hooks.onPrompt(sessionID, message.id, prompt);
      const id = (parts.at(-1)?.id ?? "prt_" + message.id) + "hardwon";
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },
    "tool.execute.before": ({ tool, sessionID, callID }, { args }) => hooks.beforeCall(sessionID, callID, tool, args),
    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      if (typeof result?.output !== "string") return;
      const text = await hooks.afterCall(sessionID, callID, tool, args, result.output, result.metadata);
      if (text) result.output += "\n\n" + text;
    },
  };
}

// OpenCode 2, whose plugins have no way to show the user a line. OpenCode 1 may call this too, without tools.
async function setup({ location, session, tool }) {
  if (!tool?.hook) return;
  const hooks = connect(location.directory, () => {});
  await session.hook("compaction", ({ sessionID }) => void hooks.compacted.add(sessionID));
  await session.hook("prompt", async ({ sessionID, messageID, prompt }) => {
    try {
      if ((await session.get({ sessionID })).parentID) hooks.subagents.add(sessionID);
      const text = await hooks.onPrompt(sessionID, messageID, prompt.text);
      if (text) await session.synthetic({ sessionID, text, description: "hardwon", resume: false });
    } catch {}
  });
  await tool.hook("execute.before", ({ sessionID, id, tool, input }) => hooks.beforeCall(sessionID, id, tool, input));
  await tool.hook("execute.after", async (call) => {
    const { sessionID, id, tool, input, result } = call;
    if (!Array.isArray(result?.content)) return;
    const text = await hooks.afterCall(sessionID, id, tool, input, result.output?.output, result.metadata);
    if (text) call.result = { ...result, content: [...result.content, { type: "text", text }] };
  });
}

export default { id: "hardwon", server, setup };
`;
