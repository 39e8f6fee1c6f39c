/** What hardwon writes for Windows, in a real PowerShell. */
import assert from "node:assert/strict";
import { lineForBothShells } from "../../lib/setup/install/our_entries.ts";
import { powerShellWord, shellWord } from "../../lib/support/text.ts";
import { pluginFiles } from "../../scripts/plugin.ts";
import { bash, claude } from "../clients/claude.ts";
import { failed, prompt } from "../support/events.ts";
import { findTool, test } from "../support/sandbox.ts";

const skip = !findTool("pwsh");
const SHELLS = { bash: ["-c"], pwsh: ["-NoProfile", "-Command"] };
const inShell = (box, shell, line, input) =>
  box.run(findTool(shell), [...SHELLS[shell], line], {
    input,
    env: { DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1" },
  });

for (const shell of Object.keys(SHELLS)) {
  test(`${shell} runs the line for Windows, with and without the binary`, (box) => {
    box.seed("ECONNRESET from the café tax service means that it is closed");
    const program = box.write("../Zoë's tools/hardwon", `#!/bin/sh\nexec "${box.binary}" "$@"`);
    const event = box.payload(prompt("why ECONNRESET from the café tax service?"));
    const line = lineForBothShells(
      { sh: shellWord(program), powershell: powerShellWord(program) },
      ["hook", "auto-recall"],
    );
    const present = inShell(box, shell, line, event);
    assert.equal(present.code, 0);
    assert.match(
      JSON.parse(present.stdout).hookSpecificOutput.additionalContext,
      /café tax service means/,
    );
    box.remove(program);
    assert.deepEqual(inShell(box, shell, line, event), { code: 0, stdout: "", stderr: "" });
  }, { skip: !findTool(shell) });

  test(`Claude Code runs the plugin's lines in ${shell}`, async (box) => {
    box.hardwon("add", "It wipes the fixtures", "--on-command", "touch", "--level", "deny");
    const plugin = box.path("../Zoë's plugin");
    for (const [name, text] of Object.entries(pluginFiles())) {
      const chosen = shell === "pwsh" ? '"shell": "powershell", $&' : "$&";
      box.write(`${plugin}/${name}`, text.replaceAll('"type": "command"', chosen));
    }
    box.write(`${plugin}/bin/hardwon`, `#!/bin/sh\nexec "${box.binary}" "$@"`);
    box.write(
      "../bin/pwsh",
      `#!/bin/sh\nDOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 exec "${findTool("pwsh")}" "$@"`,
    );
    const model = await claude(box, { MAIN: [bash("touch made")] }, {
      args: ["--plugin-dir", plugin],
    });
    assert.deepEqual(model.counts("MAIN", "hardwon stopped this call"), [0, 1]);
    assert.equal(box.has("made"), false);
  }, { skip: !findTool(shell) });
}

test("the command of a request stores its lesson in PowerShell", (box) => {
  box.seed();
  const error = "error: can't read $HOME/café `lock`: Permission denied";
  const asPowerShell = (event) => ({ ...event, tool_name: "PowerShell" });
  const { context } = box.hook("memory-capture", asPowerShell(failed("pip install httpx", error)));
  const command = context.slice(context.indexOf("$OutputEncoding")).replace(
    "<cause and fix>",
    "use uv",
  );
  assert.equal(inShell(box, "pwsh", command).stderr, "");
  assert.deepEqual(box.contents(), [`${error} => use uv`]);
}, { skip });
