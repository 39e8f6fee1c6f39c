/**
 * A model on loopback that plays scripted turns, and keeps what it was sent.
 *
 * A script maps a marker to turns. A conversation belongs to the last marker that its user
 * messages hold, and answers "Done." once its turns run out. A turn is a text or a tool call.
 */
export class MockModel {
  #turns;
  #server;
  #requests = [];

  /** The dialect reads a request's user text and writes a reply's server-sent events. */
  constructor(dialect, script) {
    this.#turns = structuredClone(script);
    this.#server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      async (request) => {
        if (!dialect.path.test(new URL(request.url).pathname)) {
          return new Response("{}", { status: 404 });
        }
        const body = await request.json();
        const opening = stringsIn(dialect.opening(body));
        const marker = Object.keys(script).findLast((marker) => opening.includes(marker));
        const number = this.#requests.push({
          marker,
          body,
          text: stringsIn(dialect.conversation(body)),
        });
        const events = dialect.reply(this.#turns[marker]?.shift() ?? "Done.", `mock_${number}`);
        const stream = events.map((event) =>
          `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
        );
        return new Response(stream.join(""), { headers: { "content-type": "text/event-stream" } });
      },
    );
    this.url = `http://127.0.0.1:${this.#server.addr.port}`;
  }

  async [Symbol.asyncDispose]() {
    await this.#server.shutdown();
  }

  /** The text of each request of a conversation. */
  sent(marker) {
    return this.#requests.filter((request) => request.marker === marker).map(({ text }) => text);
  }

  /** Whether any part of any request holds a text, also its system prompt. */
  wasSent(text) {
    return this.#requests.some(({ body }) => stringsIn(body).includes(text));
  }

  /** How many times each request of a conversation holds a text. */
  counts(marker, text) {
    return this.sent(marker).map((request) => request.split(text).length - 1);
  }
}

function stringsIn(value) {
  if (typeof value === "string") return value;
  return typeof value === "object" && value ? Object.values(value).map(stringsIn).join("\n") : "";
}

export function call(name, input, more = {}) {
  return { name, input, ...more };
}

/** Waits for a client, which is ended if it takes two minutes, and which must succeed. */
export async function finished({ child, done }) {
  const timer = setTimeout(() => child.kill("SIGKILL"), 120_000);
  const { code, stdout, stderr } = await done;
  clearTimeout(timer);
  if (code !== 0) throw new Error(`the client exited ${code}: ${stdout.slice(-2000)}${stderr}`);
  return stdout;
}
