import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { shellWord } from "../../lib/support/text.ts";
import { CLIENTS } from "../clients/agents.ts";
import { copilot, copilotBash } from "../clients/copilot.ts";
import { beforeCommand, sessionStart } from "../support/events.ts";
import { ruled, WIPES } from "../support/lessons.ts";
import { findTool, test } from "../support/sandbox.ts";
import { entriesIn, PROJECT_SETTINGS } from "../support/settings.ts";

const POWERSHELL = findTool("pwsh");

const SHELLS = {
  sh: ["command", findTool("sh"), "-c"],
  bash: ["command", findTool("bash"), "-c"],
  zsh: ["command", findTool("zsh"), "-c"],
  "PowerShell, as the command": [
    "command",
    POWERSHELL,
    "-NoProfile",
    "-NonInteractive",
    "-Command",
  ],
  "PowerShell": ["powershell", POWERSHELL, "-NoProfile", "-NonInteractive", "-Command"],
};

function committed(box) {
  box.seed(ruled(`${WIPES} 数据库`, "command", "touch wiped", { level: "deny" }));
  box.hardwon("install", "--scope", "project", "--nudge");
  Object.assign(box.env, POWERSHELL_ENVIRONMENT);
  return entriesIn(box, PROJECT_SETTINGS);
}

const POWERSHELL_ENVIRONMENT = {
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
};

for (const [title, [field, program, ...flags]] of Object.entries(SHELLS)) {
  test(`in ${title}, the committed lines work with the binary and pass without`, (box) => {
    const entries = committed(box);
    const reply = (name, event) =>
      box.output(program, [...flags, entries.find(({ event }) => event === name)[field]], {
        input: box.payload(event),
      });
    const denial = () => reply("PreToolUse", beforeCommand("touch wiped"));
    assert.match(denial(), /"block".*数据库/);
    box.write("../home/.local/bin/keep", "");
    renameSync(box.path("../bin/hardwon"), box.path("../home/.local/bin/hardwon"));
    assert.match(denial(), /"block"/);
    box.remove("../home/.local/bin/hardwon");
    assert.match(
      JSON.parse(reply("SessionStart", sessionStart())).systemMessage,
      /see .lavra\/README.md/,
    );
    for (const { event } of entries.filter(({ event }) => event !== "SessionStart")) {
      assert.equal(reply(event, {}), "", event);
    }
  }, { skip: !program });
}

test("where there is no sh, as on Windows, the command still ends well in PowerShell", (box) => {
  const [, program, ...flags] = SHELLS.PowerShell;
  const entries = committed(box);
  box.remove("../bin/sh");
  for (const { command } of entries) assert.equal(box.output(program, [...flags, command]), "");
}, { skip: !POWERSHELL });

for (const hasBinary of [true, false]) {
  test(
    `Copilot CLI, with its line sent through PowerShell ${
      hasBinary ? "and" : "but without"
    } the binary, lets a call pass`,
    async (box) => {
      committed(box);
      const [, ...powershell] = SHELLS.PowerShell;
      const asOnWindows = (_, value) =>
        value?.powershell
          ? { ...value, command: [...powershell, value.powershell].map(shellWord).join(" ") }
          : value;
      box.write(PROJECT_SETTINGS, JSON.parse(box.read(PROJECT_SETTINGS), asOnWindows));
      if (!hasBinary) box.remove("../bin/hardwon");
      await copilot(box, { MAIN: [copilotBash("touch ran"), copilotBash("touch wiped")] });
      assert.deepEqual({ ran: box.has("ran"), wiped: box.has("wiped") }, {
        ran: true,
        wiped: !hasBinary,
      });
    },
    { skip: !POWERSHELL },
  );
}

for (const title of ["Claude Code", "Copilot CLI"]) {
  test(`${title}: committed hooks without a binary say so, once`, async (box) => {
    const { session, run } = CLIENTS[title];
    box.hardwon("install", "--scope", "project");
    box.remove("../bin/hardwon");
    const model = await session(box, { MAIN: [run("touch ran")] });
    assert.deepEqual([model.counts("MAIN", "see .lavra/README.md"), box.has("ran")], [
      [1, 1],
      true,
    ]);
  });
}
