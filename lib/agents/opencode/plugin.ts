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

async function ask({ command, timeout }, event) {
  const reply = await new Promise((resolve) => {
    const options = { timeout: timeout * 1000, killSignal: "SIGKILL" };
    const child = execFile("/bin/sh", ["-c", "exec " + command], options, (_, output) => resolve(output));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  });
  return JSON.parse(reply || "{}");
}

export const Hardwon = async ({ client, directory }) => {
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
      const body = { message: joined("notice"), variant: "info" };
      if (body.message) Promise.resolve().then(() => client.tui.showToast({ body })).catch(() => {});
      return { context: joined("context"), block: joined("block") };
    } catch {
      return {};
    }
  }

  async function contextFor(name, session, fields) {
    const is_compacted = compacted.delete(session);
    const isNew = !started.has(session) && !subagents.has(session);
    started.add(session);
    const is_headless = process.argv.includes("run");
    const opening = isNew || is_compacted ? await send("session.start", session, { is_compacted, is_headless }) : {};
    return [opening, await send(name, session, fields)].map(({ context }) => context).filter(Boolean).join("\n\n");
  }

  return {
    async event({ event: { type, properties } }) {
      if (type.startsWith("session.") && properties?.info?.parentID) subagents.add(properties.info.id);
      if (type === "session.compacted") compacted.add(properties?.sessionID);
    },
    async "chat.message"({ sessionID }, { message, parts }) {
      const prompt = parts.filter((part) => part.type === "text" && !part.synthetic).map(({ text }) => text).join("\n");
      const text = await contextFor("chat.message", sessionID, { prompt, message_id: message.id });
      const id = (parts.at(-1)?.id ?? "prt_" + message.id) + "hardwon";
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const call = { tool_name: tool, tool_use_id: callID, tool_input: args };
      const { block } = await send("tool.execute.before", sessionID, call);
      if (block) throw new Error(block);
    },
    async "tool.execute.after"({ tool, sessionID, callID, args }, result) {
      if (typeof result?.output !== "string") return;
      const call = { tool_name: tool, tool_use_id: callID, tool_input: args };
      const outcome = { output: result.output, exit: result.metadata?.exit };
      const text = await contextFor("tool.execute.after", sessionID, { ...call, ...outcome });
      if (text) result.output += "\n\n" + text;
    },
  };
};
`;
