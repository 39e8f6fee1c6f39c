import assert from "node:assert/strict";
import { COMMANDS } from "../../cli/commands.ts";
import { listedAs } from "../../lib/command/call.ts";
import { PROGRAMS } from "../../lib/command/programs.ts";
import { readCommands } from "../../lib/command/read.ts";
import { ruleChangeOf } from "../../lib/own_commands/rule_change.ts";
import { table } from "../support/table.ts";

table("a hardwon command says which rules it would change", [
  ["hardwon add x --on-command make --level deny", {
    ids: [],
    keys: ["command make"],
    setsFirmLevel: true,
  }],
  ["hardwon add x --on-file a --level=ask", { ids: [], keys: ["file a"], setsFirmLevel: true }],
  ["hardwon add x --on-command make --level remind", {
    ids: [],
    keys: ["command make"],
    setsFirmLevel: false,
  }],
  ["hardwon add x --replaces 3fa", { ids: ["3fa"], keys: [], setsFirmLevel: false }],
  ["hardwon rules 3fa --existing", { ids: ["3fa"], keys: [], setsFirmLevel: false }],
  ["hardwon forget 3fa 77b", { ids: ["3fa", "77b"], keys: [], setsFirmLevel: false }],
  ["xargs hardwon forget", { ids: [undefined], keys: [], setsFirmLevel: false }],
  ["hardwon forget 3fa --dry-run", undefined],
  ["hardwon rules 3fa", undefined],
], (line) => ruleChangeOf(readCommands(line)[0]));

Deno.test("the shell's reader knows each option of ours that takes a value", () => {
  const missing = [];
  for (const name of PROGRAMS.hardwon.subcommands.split(" ")) {
    const { options } = COMMANDS.get(name)();
    missing.push(
      ...Object.keys(options).filter((option) =>
        options[option].value &&
        !listedAs(PROGRAMS.hardwon.flags["*"], `--${option}`)?.endsWith("=")
      ),
    );
  }
  assert.deepEqual(missing, []);
});
