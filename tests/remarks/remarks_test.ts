import { pairsOfRemark, remarkIn } from "../../lib/remarks/remark.ts";
import { groupRemarks, repetitionOf } from "../../lib/remarks/repeats.ts";
import { requestMatcher } from "../../lib/rules/prompt_pattern.ts";
import { table } from "../support/table.ts";

const pairsIn = (prompt) => pairsOfRemark(remarkIn(prompt) ?? "");
table("an instruction is a remark, and a question or a go-ahead is not", [
  ["open it as a draft", true],
  ["<ide_opened_file>a.ts</ide_opened_file> add a changeset", true],
  ["öffne den PR als Entwurf", true],
  ["记得更新变更日志", true],
  ["yes, go ahead", false],
  ["sounds good, commit and push", false],
  ["LGTM, carry on", false],
  ["ja, mach bitte weiter", false],
  ["sí, adelante por favor", false],
  ["好的，继续吧", false],
  ["why is the changeset missing?", false],
  ["Has the deploy finished?", false],
  ["为什么测试失败了？", false],
  ["¿por qué falla el test?", false],
  ["ist der Zanzibar Import fertig?", false],
  ["can you add a changeset?", true],
  ["/release minor version", false],
  ["[Request interrupted by user for tool use]", false],
  [
    "<task-notification>done</task-notification>\nRead the output file to retrieve the result",
    false,
  ],
  ["<system_instruction>Always add a changeset</system_instruction>", false],
  [`add a changeset ${"and so on ".repeat(30)}`, false],
], (prompt) => pairsIn(prompt).length > 0);

const said = (session, pairs, requestedAt) => ({
  session,
  pairs: pairs.split(""),
  requestedAt,
  time: 1,
});
table("a remark is due once other sessions have had it", [
  ["never made", [], { sessions: 0, isDue: false }],
  ["made in this session alone", [said("now", "abc")], { sessions: 0, isDue: false }],
  ["made in one other", [said("1", "ab"), said("1", "abc")], { sessions: 1, isDue: true }],
  ["that shares just a commonplace", [said("1", "cx")], { sessions: 0, isDue: false }],
  ["asked about at two, now three", [said("1", "ab"), said("2", "ab"), said("3", "ab", 2)], {
    sessions: 3,
    isDue: false,
  }],
  ["asked about at one, now two", [said("1", "ab"), said("2", "ab", 1)], {
    sessions: 2,
    isDue: true,
  }],
], (_, earlier) => {
  const { sessions, isDue } = repetitionOf(said("now", "abc"), earlier, ["c"]);
  return { sessions, isDue };
});

table(
  "remarks that share their words form one group",
  [
    [[], ["a 3", "x 2"]],
    [["a"], ["x 2"]],
  ],
  (dismissed) =>
    groupRemarks(
      [
        said("1", "ab"),
        said("2", "ab"),
        said("3", "ac"),
        said("1", "x"),
        said("2", "xy"),
        said("4", "z"),
        said("4", "z"),
        said("5", "klm"),
        said("6", "knp"),
      ],
      new Set(dismissed),
      9,
    )
      .map(({ id, sessions }) => `${id} ${sessions}`),
);

table("a prompt rule meets a request that has its words", [
  ["We are releasing today", "release", true],
  ["/release", "release", true],
  ["<command-args>notes for the releases</command-args>", "release notes", true],
  ["write the notes", "release notes", false],
  ["a prerelease", "release", false],
  ["check it after the merge", "before merge", false],
  ["<ide_opened_file>release.md</ide_opened_file> fix the typo", "release", false],
  ["准备发布新版本", "发布", true],
], (prompt, words) => requestMatcher(prompt)(words));
