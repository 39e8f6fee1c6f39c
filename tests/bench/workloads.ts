import { lessonId } from "../../lib/lesson/identity.ts";
import {
  bashRows,
  beforeCommand,
  beforeWrite,
  callRow,
  comment,
  failed,
  fileUse,
  passed,
  prompt,
  sessionStart,
  transcriptRows,
  userRow,
} from "../support/events.ts";
import { bead, useBeads } from "../support/fake_bd.ts";
import { LESSONS } from "../support/layouts.ts";
import { ruled } from "../support/lessons.ts";
import { ARCHIVE, lesson, STORE, toLines } from "../support/sandbox.ts";
import { madeUpLessons, promptAbout } from "./corpus.ts";

function fill(box, count) {
  const lessons = madeUpLessons(count);
  box.write(ARCHIVE, toLines(lessons.slice(0, -500)));
  box.write(STORE, toLines(lessons.slice(-500)));
  box.commit();
  return lessons;
}

/** The same work on a store in one file, and on one with a file for each lesson. */
function inEachLayout(count, work, { eventFor, ...workload }) {
  return ["one file", "a file each"].map((layout) => ({
    title: `${work}, ${count.toLocaleString("en")} lessons in ${layout}`,
    ...workload,
    // The two layouts are compared with each other, and not with another build.
    isAlone: true,
    setUp(box) {
      const lessons = madeUpLessons(count);
      box.hardwon("init", layout === "one file" ? "--no-file-per-lesson" : "--file-per-lesson");
      box.settings({ rotateAbove: 2 * count });
      if (layout === "one file") {
        box.write(STORE, toLines(lessons));
      } else {
        for (const each of lessons) {
          box.write(`${LESSONS}/${lessonId(each)}.jsonl`, toLines([each]));
        }
      }
      box.commit();
      box.recall("warm");
      return (run) => eventFor(run, lessons);
    },
  }));
}

const freshSession = () => ({ session_id: crypto.randomUUID() });

function recallOnPrompt(count, personal = 0) {
  return {
    title: `Recall on a prompt, ${count.toLocaleString("en")} lessons${
      personal ? `, ${personal} personal` : ""
    }`,
    hook: "auto-recall",
    answers: /additionalContext/,
    setUp(box) {
      const lessons = fill(box, count);
      if (personal) {
        box.write(
          `../home/.local/share/hardwon/personal/${STORE}`,
          toLines(madeUpLessons(personal, 9)),
        );
      }
      box.recall("warm");
      return (run) => prompt(promptAbout(lessons[run * 37 % count]), freshSession());
    },
  };
}

const UNEVENTFUL = passed("npm test -- --watch=false 2>&1 | tail", "ok\n".repeat(300));
const IN_SCRIPTS = {
  English: "The cart total is cached",
  Chinese: "数据库迁移必须先备份",
  Russian: "Миграция блокирует таблицу заказов",
};

/** Git knows 200,000 files, of which only one is on disk. */
function largeRepository(box) {
  box.seed("Stripe webhooks need Node.js", "cart.ts caches its totals");
  box.write("src/cart.ts", "");
  box.commit();
  const blob = box.git("rev-parse", "HEAD:src/cart.ts").trim();
  const rows = Array.from(
    { length: 200_000 },
    (_, at) => `100644 ${blob}\tpackages/p${at >> 8}/src/file${at}.ts\n`,
  );
  box.output("git", ["update-index", "--index-info"], { input: rows.join("") });
  box.git("commit", "-qm", "many");
}

function commitNothing(box) {
  box.git(
    "update-ref",
    "HEAD",
    box.git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "next").trim(),
  );
}

/** The first differs from the call only by a flag, so that the line has to be parsed. */
const RULES = [
  (content, at) => ruled(content, "command", at === 0 ? "npm test --ci" : `npm run task${at}`),
  (content, at) => ruled(content, "file", `src/gen${at}/**`, { level: "deny" }),
  (content, at) => ruled(content, "content", `legacy${at}(*)`, { in: ["src/**"], level: "ask" }),
  (content, at) =>
    ruled(content, "command-where", `npm publish --tag v${at}`, {
      branch: ["main"],
      unless: ["sudo"],
    }),
];

/** Each session has two of 40 errors, and their fixes. */
function pastSession(box, number) {
  const steps = [number % 40, number * 7 % 13].flatMap((error) => [
    [
      `make part${error}`,
      `${"compiling a file\n".repeat(100)}error: the sheet${error} is not baked`,
    ],
    `make bake${error}`,
    `make part${error}`,
  ]);
  return transcriptRows({
    cwd: box.project,
    day: new Date(1.77e12 + number * 864e5).toISOString().slice(0, 10),
  }, ...steps);
}

/** 250 sessions of 4 MB, most of it files that were read and commands that passed. */
function gigabyteOfTranscripts(box) {
  const source = "export const total = price * quantity; // an error is unlikely\n".repeat(250);
  const filler = () => [
    callRow("Read", { file_path: "src/cart.ts" }, "read"),
    userRow([{ type: "tool_result", tool_use_id: "read", content: source }], {
      toolUseResult: { content: source },
    }),
    ...bashRows("npm test 2>&1 | tail -40", "ok a test passes\n".repeat(40)),
  ];
  for (let number = 0; number < 250; number++) {
    const rows = [...pastSession(box, number), ...Array.from({ length: 120 }, filler).flat()];
    box.write(`../home/.claude/projects/shop/${number}.jsonl`, toLines(rows));
  }
}

/** Each `setUp` prepares a sandbox, and returns what gives the event of each run. */
export const WORKLOADS = [
  {
    title: "A short remark, 1,000 lessons, after 3,000 sessions",
    hook: "auto-recall",
    setUp(box) {
      fill(box, 1000);
      box.recall("warm");
      const words = madeUpLessons(15_000, 7).map(({ content }) =>
        content.split(" ").slice(0, 7).join(" ")
      );
      const timestamp = new Date().toISOString();
      for (let number = 0; number < 3000; number++) {
        const rows = words.slice(5 * number, 5 * number + 5).map((text) =>
          userRow(text, {
            uuid: crypto.randomUUID(),
            sessionId: `s${number}`,
            cwd: box.project,
            timestamp,
          })
        );
        box.write(`../home/.claude/projects/shop/${number}.jsonl`, toLines(rows));
      }
      box.hardwon("scan");
      return (run) =>
        prompt(`${words[run].split(" ").reverse().join(" ")} for the cart`, freshSession());
    },
  },
  {
    title: "A Bash command that is no comment",
    hook: "memory-capture",
    hasPeer: true,
    answers: /^$/,
    setUp(box) {
      fill(box, 1000);
      return () => passed("npm test -- --watch=false", "ok\n".repeat(300));
    },
  },
  {
    title: "All hooks of an uneventful Bash call",
    hook: "hardwon",
    before: { ...beforeCommand(UNEVENTFUL.tool_input.command), args: ["hook", "auto-recall"] },
    answers: /^$/,
    setUp(box) {
      fill(box, 1000);
      return () => ({ ...UNEVENTFUL, args: ["hook", "auto-recall", "memory-capture"] });
    },
  },
  {
    title: "A read by shell, of no lesson's path",
    hook: "hardwon",
    answers: /^$/,
    setUp(box) {
      fill(box, 1000);
      box.hardwon("add", "Amounts are in cents", "--always", "--in", "api/**");
      return () => ({
        ...passed("cat src/cart.ts", "x"),
        args: ["hook", "auto-recall", "memory-capture"],
      });
    },
  },
  ...[[0, "command"], [100, "command"], [100, "100 KB write"]].map(([count, call]) => ({
    title: `Before a ${call}, ${count} rules in 10,000 lessons`,
    hook: "auto-recall",
    answers: /^$/,
    setUp(box) {
      fill(box, 10_000);
      box.append(
        STORE,
        toLines(
          madeUpLessons(count, 7).map(({ content }, at) =>
            lesson(RULES[at % RULES.length](content, at))
          ),
        ),
      );
      const content = "export const total = price * quantity;\n".repeat(2600);
      return () =>
        call === "command"
          ? beforeCommand(UNEVENTFUL.tool_input.command)
          : beforeWrite(box.path("src/cart.ts"), content);
    },
  })),
  {
    title: "A failure that a lesson explains, 1,000 lessons",
    hook: "hardwon",
    answers: /bake it/,
    setUp(box) {
      fill(box, 1000);
      box.hardwon("add", "the glyph sheet is not baked => bake it");
      const args = ["hook", "auto-recall", "memory-capture"];
      return () => ({
        ...failed("make tiles", "error: the glyph sheet is not baked", freshSession()),
        args,
      });
    },
  },
  {
    title: "The nudge, on a 50 MB transcript",
    hook: "knowledge-capture-nudge",
    answers: /additionalContext/,
    setUp(box) {
      const turn = toLines([callRow("Bash", { command: "ls" }), userRow("x".repeat(20_000))]);
      box.write("../session.jsonl", turn.repeat(50e6 / turn.length));
      box.hook("knowledge-capture-nudge", prompt("first"));
      return () => {
        box.append("../session.jsonl", turn);
        return prompt("go on");
      };
    },
  },
  {
    title: "A subagent stops, after 291 MB of output",
    hook: "subagent-wrapup",
    answers: /"block"/,
    isSlow: true,
    setUp(box) {
      const agent_transcript_path = box.write(
        "../agent.jsonl",
        toLines([userRow("BEAD_ID: shop-1")]),
      );
      const rows = () => toLines(bashRows("npm test", "a line of output\n".repeat(1600)));
      for (let call = 0; call < 10_000; call++) box.append("../agent.jsonl", rows());
      return (run) => ({
        hook_event_name: "SubagentStop",
        agent_id: `a${run}`,
        agent_transcript_path,
      });
    },
  },
  {
    title: "Capturing a lesson, 10,000 stored",
    hook: "memory-capture",
    hasPeer: true,
    answers: /^$/,
    stores: true,
    setUp(box) {
      fill(box, 10_000);
      useBeads(box);
      return (run) => comment(`LEARNED: Run ${run}: ${madeUpLessons(1, run + 2)[0].content}`);
    },
  },
  ...[1000, 10_000, 100_000].map((count) => recallOnPrompt(count)),
  recallOnPrompt(1000, 100),
  ...[1000, 10_000].flatMap((count) => [
    ...inEachLayout(count, "Before a call", {
      hook: "auto-recall",
      answers: /^$/,
      eventFor: () => beforeCommand(UNEVENTFUL.tool_input.command),
    }),
    ...inEachLayout(count, "A prompt", {
      hook: "auto-recall",
      answers: /additionalContext/,
      eventFor: (run, lessons) => prompt(promptAbout(lessons[run * 37 % count]), freshSession()),
    }),
    ...inEachLayout(count, "hardwon add", {
      hook: "hardwon",
      answers: /^Stored/,
      eventFor: (run) => ({ args: ["add", `Run ${run}: ${madeUpLessons(1, run + 2)[0].content}`] }),
    }),
  ]),
  ...Object.entries(IN_SCRIPTS).map(([language, text]) => ({
    title: `Capturing ${language}, 100,000 stored`,
    hook: "memory-capture",
    answers: /^$/,
    setUp(box) {
      fill(box, 100_000);
      return (run) => comment(`LEARNED: ${text}${"!".repeat(run)}`);
    },
  })),
  ...["show", "review"].map((name) => ({
    title: `hardwon ${name}, 100,000 lessons`,
    hook: "hardwon",
    answers: /LEARNED|to review in 100000/,
    isSlow: name === "review",
    setUp(box) {
      fill(box, 100_000);
      const [{ id }] = box.recall();
      return () => ({ args: name === "show" ? [name, id] : [name] });
    },
  })),
  ...["prompt", "file"].map((moment) => ({
    title: `A ${moment} after a commit, 200,000 files`,
    hook: "auto-recall",
    answers: /additionalContext/,
    setUp(box) {
      largeRepository(box);
      return () => {
        commitNothing(box);
        return moment === "file"
          ? fileUse(box.path("src/cart.ts"), "Read", freshSession())
          : prompt("Stripe webhooks", freshSession());
      };
    },
  })),
  {
    title: "The first prompt after a pull of 10,000 commits",
    hook: "auto-recall",
    answers: /additionalContext/,
    setUp(box) {
      box.hardwon("add", "Stripe webhooks arrive twice");
      box.commit();
      const commits = Array.from(
        { length: 10_000 },
        (_, at) =>
          `commit refs/heads/theirs\ncommitter t <t@example.com> ${1.7e9 + at} +0000\ndata 0\n${
            at ? "" : "from main\n"
          }M 644 inline f${at % 50}\ndata <<END\n${at}\nEND\n`,
      );
      box.output("git", ["fast-import", "--quiet"], { input: commits.join("") });
      const [before, after] = box.git("rev-parse", "main", "theirs").split("\n");
      return () => {
        box.git("update-ref", "HEAD", before);
        box.recall("stripe");
        box.git("update-ref", "HEAD", after);
        return prompt("Stripe webhooks", freshSession());
      };
    },
  },
  // Lavra's hook starts several programs for each lesson, and takes minutes on the larger store.
  ...[20, 1000].map((count) => ({
    title: `Session start, ${count.toLocaleString("en")} lessons, 5 beads`,
    hook: "auto-recall",
    hasPeer: count === 20,
    answers: /LEARNED/,
    setUp(box) {
      const titles = fill(box, count).slice(-5).map(({ content }) => content.slice(0, 40));
      const list = titles.map((title, at) => bead(`shop-${at}`, title));
      useBeads(box, { list, show: list });
      return () => sessionStart("startup", freshSession());
    },
  })),
  ...[5, 0].map((beads) => ({
    title: `Session start with traps, 300 sessions, ${beads} beads`,
    hook: "auto-recall",
    answers: /earlier sessions ran into/,
    setUp(box) {
      const list = fill(box, 1000).slice(-5).map(({ content }, at) =>
        bead(`shop-${at}`, content.slice(0, 40))
      );
      if (beads > 0) useBeads(box, { list, show: list });
      for (let number = 0; number < 300; number++) {
        box.write(
          `../home/.claude/projects/shop/${number}.jsonl`,
          toLines(pastSession(box, number)),
        );
      }
      for (const command of box.hardwon("scan").match(/^hardwon add [^]*?^LESSON$/gm)) {
        box.sh(
          command.replace(
            "<cause and fix>",
            "run the set-up script first, which builds what it needs",
          ),
        );
      }
      return () => sessionStart("startup", freshSession());
    },
  })),
  ...[["hardwon scan", "hardwon"], ["Only parsing each line", "parse_lines"]].map((
    [title, hook],
  ) => ({
    title: `${title}, 1 GB of transcripts`,
    isAlone: hook === "parse_lines",
    hook,
    answers: /^\d+\n$|In 250 past sessions/,
    isSlow: true,
    setUp(box) {
      gigabyteOfTranscripts(box);
      return () => ({
        args: hook === "hardwon" ? ["scan"] : [box.path("../home/.claude/projects/shop")],
      });
    },
  })),
];
