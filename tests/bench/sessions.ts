// Usage: sessions.ts FOLDER. Replays recorded sessions through the hooks; no command of theirs is run.
// docs/quality.md gives the folder's layout.

import { existsSync, globSync, readFileSync } from "node:fs";
import process from "node:process";
import { typedText } from "../../lib/search/text/typed_text.ts";
import { oneLine } from "../../lib/support/text.ts";
import { failed, fileUse, passed, prompt, sessionStart, userRow } from "../support/events.ts";
import { jsonLines, Sandbox, STORE, toLines } from "../support/sandbox.ts";
import { madeUpLessons } from "./corpus.ts";

const [folder] = process.argv.slice(2);
const rowsOf = (path) => existsSync(path) ? jsonLines(readFileSync(path, "utf8")) : [];
const projects = globSync(`${folder}/sets/*`).sort().map((path) => ({
  path,
  ...Object.fromEntries(
    ["events", "lessons", "shell"].map((name) => [name, rowsOf(`${path}/${name}.jsonl`)]),
  ),
}));
if (projects.length === 0) throw new Error(`no sets/* in ${folder}`);

const UNRELATED = projects.find(({ shell }) => shell.length === 0)?.lessons ?? madeUpLessons(1000);
const FEWEST_LESSONS = 10;
const FOREIGN_STORE = 100;
const idsIn = (text) => [...text.matchAll(/\(id ([\da-f]{12})\b/g)].map(([, id]) => id);
const report = (measure, value) => console.log(measure.padEnd(50) + value);
const share = (part, all) => `${(100 * part / all).toFixed(1)}% (${part} of ${all})`;

function store(box, lessons) {
  box.append(STORE, toLines(lessons));
  box.recall("warm");
}

function recall(box, { kind, text, command, output, path }, session_id) {
  const events = {
    prompt: () => prompt(text, { session_id }),
    failure: () => failed(command, "", { error: output, session_id }),
    file: () => fileUse(box.path(path), "Read", { session_id }),
  };
  return box.hook("auto-recall", events[kind]()).context;
}

/** Each typed prompt and failure against one other project's store. */
function measureNoise() {
  const stores = projects.filter(({ lessons }) => lessons.length >= FOREIGN_STORE);
  const results = stores.flatMap((target) => {
    using box = new Sandbox();
    box.seed();
    store(box, target.lessons);
    return projects.flatMap((project) => {
      const others = stores.filter((other) => other !== project);
      return project.events.filter(({ kind, origin }) => kind === "failure" || origin === "typed")
        .filter(({ id }) => others[Number(BigInt(`0x${id}`) % BigInt(others.length))] === target)
        .map((event) => ({
          kind: event.kind,
          fires: idsIn(recall(box, event, event.id)).length > 0,
        }));
    });
  });
  for (const [kind, group] of Map.groupBy(results, ({ kind }) => kind)) {
    report(
      `Another project's ${kind}s that bring a lesson`,
      share(group.filter(({ fires }) => fires).length, group.length),
    );
  }
}

/** Each session against the lessons of its project that are older than it. */
function measureUse() {
  const sessions = projects.filter(({ lessons }) => lessons.length > 0).flatMap(
    ({ path, events, lessons }) => {
      using box = new Sandbox();
      const files = events.length > 0 ? readFileSync(`${path}/files.txt`, "utf8").split("\n") : [];
      for (const file of files.filter((file) => /^(?!\.git\/|\.lavra\/|\/|.*\.\.)./.test(file))) {
        box.write(file, "");
      }
      box.seed();
      box.commit();
      let stored = 0;
      return [...Map.groupBy(events, ({ session }) => session)].flatMap(([session, own]) => {
        const due = lessons.slice(stored).filter(({ ts }) => ts < own[0].ts);
        store(box, due);
        stored += due.length;
        return stored < FEWEST_LESSONS
          ? []
          : { own, text: own.map((event) => recall(box, event, session)).join("") };
      });
    },
  );
  const textFor = new Map(sessions.flatMap(({ own, text }) => own.map(({ id }) => [id, text])));
  const useful = readFileSync(`${folder}/labels.tsv`, "utf8").split("\n").map((line) =>
    line.split("\t")
  )
    .filter(([event, , label]) => label === "U" && textFor.has(event));
  const count = (pairs) => new Set(pairs.map(([, id]) => id)).size;
  report(
    "Known useful lessons shown",
    share(count(useful.filter(([event, id]) => textFor.get(event).includes(id))), count(useful)),
  );
  const sizes = sessions.map(({ text }) => text.length).sort((a, b) => a - b);
  report("Characters in the median session", sizes[sizes.length >> 1]);
}

function play(box, { kind, command, output = "" }, session_id) {
  if (kind === "compact") box.hook("auto-recall", sessionStart("compact", { session_id }));
  if (kind === "compact" || kind === "prompt") return "";
  const event = kind === "edit"
    ? fileUse(box.path("edited.txt"), "Edit", { session_id })
    : kind === "failure"
    ? failed(command, "", { error: output, session_id })
    : passed(command, output, { session_id });
  return box.hook(["auto-recall", "memory-capture"], event).context;
}

/**
 * From an empty store, with a stand-in agent that answers each ask with the error's line. With
 * openings, only a lesson that came before its error counts, and each session adds an unrelated one.
 */
function replayShell({ shell }, hasOpenings) {
  using box = new Sandbox();
  box.hardwon("init");
  const total = {
    sessions: shell.length,
    repeats: 0,
    met: 0,
    asks: 0,
    passes: 0,
    noisy: 0,
    opening: 0,
  };
  const earlier = new Set();
  const errorOf = new Map();
  for (const [session, { steps }] of shell.entries()) {
    const shown = new Set();
    const failures = [];
    if (hasOpenings) {
      box.hardwon("add", `FACT: ${UNRELATED[session].content}`);
      const { context } = box.hook(
        "auto-recall",
        sessionStart("startup", { session_id: `s${session}` }),
      );
      total.opening += context.length;
      for (const id of idsIn(context)) shown.add(errorOf.get(id));
    }
    for (const step of steps) {
      const wasWarned = shown.has(step.error);
      const text = play(box, step, `s${session}`);
      for (const id of idsIn(text)) shown.add(errorOf.get(id));
      if (step.kind === "pass") total.passes++;
      if (step.kind === "pass" && idsIn(text).length > 0) total.noisy++;
      if (earlier.has(step.error) && failures.every(({ error }) => error !== step.error)) {
        total.repeats++;
        if (hasOpenings ? wasWarned : shown.has(step.error)) total.met++;
      }
      if (step.error) failures.push(step);
      if (!/^(?!- \[).*LEARNED:/m.test(text)) continue;
      total.asks++;
      const meant = failures.findLast(({ line }) => text.includes(line.slice(0, 30))) ??
        failures.findLast(({ command }) => command === step.command) ?? failures.at(-1);
      const input = meant && `LEARNED: ${meant.line}: this works: ${step.command?.slice(0, 100)}`;
      if (meant) {
        errorOf.set(
          /\b[\da-f]{12}\b/.exec(box.run("hardwon", ["add"], { input }).stdout)?.[0],
          meant.error,
        );
      }
    }
    for (const { error } of failures) earlier.add(error);
  }
  return total;
}

function measureRepeats(hasOpenings) {
  const totals = projects.map((project) => replayShell(project, hasOpenings)).sort((a, b) =>
    b.repeats - a.repeats
  );
  const sum = (name, from = 0) => totals.slice(from).reduce((all, total) => all + total[name], 0);
  report(
    `Repeats that ${hasOpenings ? "were warned of beforehand" : "meet their lesson"}`,
    share(sum("met"), sum("repeats")),
  );
  report("  without the project that has most", share(sum("met", 1), sum("repeats", 1)));
  if (hasOpenings) {
    return report("Characters in an opening", Math.round(sum("opening") / sum("sessions")));
  }
  report("Requests for a lesson, a session", (sum("asks") / sum("sessions")).toFixed(2));
  report("Passing commands that bring a lesson", share(sum("noisy"), sum("passes")));
}

/** The prompts go through the hook, and then `scan` reads them as transcripts. */
function replayRemarks(prompts) {
  using box = new Sandbox();
  box.hardwon("init");
  const asked = prompts.filter(({ text, session }) =>
    box.hook("auto-recall", prompt(text, { session_id: session })).context.includes(
      "earlier session",
    )
  );
  for (const [sessionId, own] of Map.groupBy(prompts, ({ session }) => session)) {
    const rows = own.map(({ id, text, ts }) =>
      userRow(text, {
        uuid: id,
        sessionId,
        cwd: box.project,
        timestamp: new Date(ts * 1000).toISOString(),
      })
    );
    box.write(`../home/.claude/projects/shop/${sessionId}.jsonl`, toLines(rows));
  }
  return { asked, brief: box.hardwon("scan") };
}

function measureRemarks() {
  const labels = readFileSync(`${folder}/said.tsv`, "utf8").trim().split("\n").map((line) =>
    line.split("\t")
  );
  const total = {
    sessions: 0,
    requests: 0,
    repeats: 0,
    caught: 0,
    instructions: 0,
    listed: 0,
    brief: 0,
  };
  for (const { events } of projects) {
    const prompts = events.filter(({ kind }) => kind === "prompt");
    const labelled = labels.flatMap(([id, instruction]) =>
      prompts.filter((own) => own.id === id).map((own) => ({ own, instruction }))
    );
    if (labelled.length === 0) continue;
    const { asked, brief } = replayRemarks(prompts);
    const order = [...new Set(prompts.map(({ session }) => session))];
    for (const group of Map.groupBy(labelled, ({ instruction }) => instruction).values()) {
      const said = group.map(({ own }) => own);
      const places = (some) => [...new Set(some.map(({ session }) => order.indexOf(session)))];
      const firstRequest = Math.min(...places(said.filter((own) => asked.includes(own))));
      total.repeats += places(said).length - 1;
      total.caught += places(said).filter((place) => place > firstRequest).length;
      total.instructions++;
      total.listed += said.some(({ text }) =>
        brief.includes(oneLine(typedText(text)).slice(0, 40))
      );
    }
    total.sessions += order.length;
    total.requests += asked.length;
    total.brief = Math.max(total.brief, brief.length);
  }
  report("Remarks said again after a request about them", share(total.caught, total.repeats));
  report("Such requests, a session", (total.requests / total.sessions).toFixed(2));
  report("Instructions that scan lists", share(total.listed, total.instructions));
  report("Characters in the longest brief", total.brief);
}

measureNoise();
measureUse();
measureRepeats(false);
measureRepeats(true);
measureRemarks();
