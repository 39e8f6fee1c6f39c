/** Claude Code's events and transcript rows, with only the fields that differ. */

const newId = () => crypto.randomUUID();

export function sessionStart(source = "startup", more = {}) {
  return { hook_event_name: "SessionStart", source, ...more };
}

export function prompt(text, more = {}) {
  return { hook_event_name: "UserPromptSubmit", prompt: text, prompt_id: newId(), ...more };
}

function toolEvent(hook_event_name, tool_name, tool_input, more) {
  return { hook_event_name, tool_name, tool_input, tool_use_id: newId(), ...more };
}

export function passed(command, stdout = "", more = {}) {
  const tool_response = { stdout, stderr: "", interrupted: false };
  return toolEvent("PostToolUse", "Bash", { command }, { tool_response, duration_ms: 20, ...more });
}

export function failed(command, output = "", more = {}) {
  const error = `Exit code 1\n${output}`;
  return toolEvent("PostToolUseFailure", "Bash", { command }, { error, duration_ms: 20, ...more });
}

/** A comment that bd took. */
export function comment(text, bead = "shop-a1b", more = {}) {
  const quoted = `'${text.replaceAll("'", `'\\''`)}'`;
  return passed(`bd comments add ${bead} ${quoted}`, `Comment added to ${bead}\n`, more);
}

export function fileUse(file_path, tool = "Read", more = {}) {
  return toolEvent("PostToolUse", tool, { file_path }, more);
}

export function subagentStart(agent_id = "a1") {
  return { hook_event_name: "SubagentStart", agent_id, agent_type: "general-purpose" };
}

export function userRow(content, more = {}) {
  return { type: "user", message: { role: "user", content }, ...more };
}

export function callRow(name, input, id = newId()) {
  return { type: "assistant", message: { content: [{ type: "tool_use", id, name, input }] } };
}

/** A Bash call and its result. */
export function bashRows(command, content = "", is_error = false) {
  const id = newId();
  return [
    callRow("Bash", { command }, id),
    userRow([{ type: "tool_result", tool_use_id: id, content, is_error }]),
  ];
}

export function beforeCommand(command, more = {}) {
  return toolEvent("PreToolUse", "Bash", { command }, more);
}

export function beforeEdit(file_path, more = {}) {
  return toolEvent("PreToolUse", "Edit", { file_path }, more);
}

export function beforeWrite(file_path, content, more = {}) {
  return toolEvent("PreToolUse", "Write", { file_path, content }, more);
}

/** A transcript of Claude Code. A step is a command that passed, or a command and its error. */
export function transcriptRows({ cwd, sessionId = newId(), day = "2026-03-09" }, ...steps) {
  const rows = [
    userRow("Go on"),
    ...steps.flatMap((step) => {
      const [command, error] = [step].flat();
      return bashRows(command, error ? `Exit code 1\n${error}` : "", Boolean(error));
    }),
  ];
  return rows.map((row) => ({
    ...row,
    uuid: newId(),
    sessionId,
    cwd,
    gitBranch: "refunds",
    timestamp: `${day}T10:00:00Z`,
  }));
}

/** The transcript's rows for calls that the model sent in one reply. */
export function replyRows(...events) {
  const id = newId();
  return events.map(({ tool_name, tool_input, tool_use_id }) => {
    const { type, message } = callRow(tool_name, tool_input, tool_use_id);
    return { type, message: { id, ...message } };
  });
}
