// Usage: bench.ts [--runs N] [--only TITLE] [--bytecode] [--peer FOLDER] [--beside BINARY].
// The folder holds a peer's hooks, as NAME.sh. The binary is another build of the same kind.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";
import { placeBinaries } from "../../lib/setup/install/binaries.ts";
import { COMBINED } from "../../scripts/binaries.ts";
import { compile } from "../../scripts/compile.ts";
import { DIST, REPOSITORY, Sandbox } from "../support/sandbox.ts";
import { WORKLOADS } from "./workloads.ts";

const options = {
  runs: { type: "string", default: "100" },
  bytecode: { type: "boolean" },
  peer: { type: "string" },
  beside: { type: "string" },
  only: { type: "string", default: "" },
};
const { runs, bytecode, peer, beside, only } = parseArgs({ options }).values;
const WARM_UP_RUNS = 3;
using boxes = new DisposableStack();
const shelf = boxes.use(new Sandbox()).root;

/**
 * How a file happens to lie in the page cache moves its start by up to 3 ms. So every binary is
 * placed afresh, as an install does it, and three times, and the runs take the copies in turn.
 */
function installed(binary, label = basename(binary)) {
  const folders = ["1", "2", "3"].map((copy) => join(shelf, label + copy));
  for (const folder of folders) placeBinaries(binary, folder);
  return (name) => (run, args = []) => [join(folders[run % folders.length], name), ...args];
}

const compiler = bytecode
  ? "bytecode"
  : existsSync(join(REPOSITORY, "dist/.shipped-by-deno"))
  ? "deno"
  : "bun";
const measured = join(bytecode ? join(shelf, "bin") : DIST, "hardwon");
if (bytecode) {
  compile(compiler, COMBINED, join(shelf, "hardwon"));
  placeBinaries(join(shelf, "hardwon"), dirname(measured));
}
const shipped = installed(measured);

const other = beside && installed(resolve(beside), "beside");

function contestant(title, words, { setUp = () => () => ({}), binary, ...checks } = {}) {
  const box = boxes.use(new Sandbox(binary));
  Object.assign(box.env, { PATH: `${box.bin}:/usr/bin:/bin`, CLAUDE_PROJECT_DIR: box.project });
  return { ...checks, title, words, box, eventFor: setUp(box), times: [] };
}

/** An event may give the command's arguments. The time of an event `before` it is added. */
async function timeRound(entry, run) {
  let elapsed = 0;
  for (const event of [entry.before, entry.eventFor(run)].filter(Boolean)) {
    elapsed += await timeOnce(entry, entry.words(run, event.args), event);
  }
  return elapsed;
}

async function timeOnce({ box, answers, title }, [program, ...args], event) {
  const input = new TextEncoder().encode(box.payload(event));
  const pipes = { stdin: "piped", stdout: "piped", stderr: "null" };
  const place = { cwd: box.project, env: box.env, clearEnv: true };
  const start = performance.now();
  const child = new Deno.Command(program, { args, ...pipes, ...place }).spawn();
  const writer = child.stdin.getWriter();
  writer.write(input).then(() => writer.close()).catch(() => {});
  const { stdout } = await child.output();
  const elapsed = performance.now() - start;
  if (answers) assert.match(new TextDecoder().decode(stdout), answers, title);
  return elapsed;
}

function median({ times }) {
  return times.toSorted((a, b) => a - b)[times.length >> 1];
}

/** The highest resident size of five runs, in MB. */
function peakMemory({ words, box, eventFor, isSlow }) {
  if (!existsSync("/usr/bin/time")) return NaN;
  const [flags, unit] = process.platform === "darwin" ? [["-l"], 1] : [["-f", "%M maximum"], 1024];
  return Math.max(...(isSlow ? [1] : [1, 2, 3, 4, 5]).map((extra) => {
    const event = eventFor(Number(runs) + WARM_UP_RUNS + extra);
    const [program, ...args] = words(0, event.args);
    const input = box.payload(event);
    const { stderr } = box.run(program, args, { input, wrapper: ["/usr/bin/time", ...flags] });
    return /(\d+) +maximum/.exec(stderr)[1] * unit / 1e6;
  }));
}

function yardstick(name) {
  const entrypoint = `tests/bench/${name}.ts`;
  compile(compiler, { name, entrypoint, permissions: ["--allow-read"] }, join(shelf, name));
  return installed(join(shelf, name))("hardwon");
}
const field = [
  contestant("An empty compiled program", yardstick("empty")),
  ...WORKLOADS.filter(({ title }) => new RegExp(only).test(title)).flatMap((
    { title, hook, hasPeer, isAlone, ...workload },
  ) => [
    contestant(title, hook === "parse_lines" ? yardstick(hook) : shipped(hook), {
      ...workload,
      binary: measured,
    }),
    ...other && !isAlone
      ? [contestant("  the other build", other(hook), { ...workload, binary: resolve(beside) })]
      : [],
    ...peer && hasPeer
      ? [
        contestant("  the peer", () => ["/bin/bash", resolve(peer, `${hook}.sh`)], {
          ...workload,
          isPeer: true,
        }),
      ]
      : [],
  ]),
];

for (let run = 0; run < Number(runs) + WARM_UP_RUNS; run++) {
  // Shuffled, so that nobody always follows the same neighbour.
  const order = field.map((entry) => [Math.random(), entry]).sort(([a], [b]) => a - b);
  for (const [, entry] of order) {
    // A shell hook can take seconds, so the peer joins every tenth round.
    if (entry.isPeer && run > WARM_UP_RUNS && run % 10) continue;
    if (entry.isSlow && run !== WARM_UP_RUNS) continue;
    const elapsed = await timeRound(entry, run);
    if (run >= WARM_UP_RUNS) entry.times.push(elapsed);
  }
}
for (const { box, stores, title } of field) {
  if (stores) assert.match(box.contents().at(-1), /^Run \d+: /, title);
  assert.deepEqual(box.logged("fault"), [], title);
}

const columns = (title, ...cells) =>
  title.padEnd(54) + cells.map((cell) => cell.padStart(10)).join("");
const floor = peakMemory(field[0]);
console.log(
  `${bytecode ? "Bytecode" : "Native"}: medians of ${runs} interleaved runs`,
);
console.log(columns("", "time", "ms", "memory", "MB"));
for (const entry of field) {
  const memory = entry === field[0] ? floor : peakMemory(entry);
  const time = [`${(median(entry) / median(field[0])).toFixed(2)}x`, median(entry).toFixed(1)];
  console.log(columns(entry.title, ...time, `${(memory / floor).toFixed(1)}x`, memory.toFixed(0)));
}
