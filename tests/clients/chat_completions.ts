export const CHAT_COMPLETIONS_API = {
  path: /\/chat\/completions$/,
  // Requests without tools, for a title or a summary, belong to no conversation.
  opening: ({ tools, messages }) =>
    tools?.length ? messages.filter(({ role }) => role === "user") : "",
  conversation: ({ messages }) => messages.filter(({ role }) => role !== "assistant"),
  reply(turn, id) {
    const isText = typeof turn === "string";
    const named = { name: turn.name, arguments: JSON.stringify(turn.input) };
    const delta = isText
      ? { content: turn }
      : { tool_calls: [{ index: 0, id, type: "function", function: named }] };
    const chunk = (choice) => ({
      id,
      object: "chat.completion.chunk",
      created: 1,
      model: "mock",
      choices: [{ index: 0, ...choice }],
    });
    const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };
    return [
      chunk({ delta: { role: "assistant", ...delta } }),
      { ...chunk({ delta: {}, finish_reason: isText ? "stop" : "tool_calls" }), usage },
    ];
  },
};
