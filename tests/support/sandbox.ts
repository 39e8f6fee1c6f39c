import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import * as fs from "node:fs";
import { BINARIES, shippedFolder } from "../../scripts/binaries.ts";

export const REPOSITORY = resolve(import.meta.dirname, "../..");
export const DIST = join(REPOSITORY, shippedFolder());
export const DUMMY_KEY = "dummy-key-for-the-loopback-mock";
export const STORE = ".lavra/memory/knowledge.jsonl";
export const ARCHIVE = ".lavra/memory/knowledge.archive.jsonl";
export const RETIRED = ".lavra/memory/knowledge.retired.jsonl";
export const JOURNAL = ".git/hardwon";
export const CHECKPOINT = ".lavra/memory/session-state.md";

/** `make test-all` runs the hooks' tests on the source too, with the permissions of `deno compile`. */
export const UNDER_DENO = process.env.HOOKS_RUNTIME === "deno";
/** `make test-all` gives the properties more runs, and tries a fault at every system call. */
export const IS_THOROUGH = process.env.THOROUGH === "1";
export const UNDER_QEMU = process.env.HOOKS_RUNTIME === "qemu";
const DENO_DIR = UNDER_DENO &&
  JSON.parse(spawnSync(process.execPath, ["info", "--json"]).stdout).denoDir;

/** All that a sandbox has on PATH, so that no Node, Deno, Bun or real bd is within reach. */
const TOOLS = "sh bash env git cat sleep head dirname ls rm touch test true false".split(" ");

export function findTool(name) {
  return process.env.PATH.split(":").map((folder) => join(folder, name)).find(fs.existsSync);
}

function commandLine(name, folder) {
  const binary = BINARIES.find((candidate) => candidate.name === name);
  if (!binary) return [name];
  if (UNDER_QEMU) {
    const arm = join(REPOSITORY, shippedFolder("linux-arm64"), name);
    return [findTool("qemu-aarch64"), "-L", "/usr/aarch64-linux-gnu", arm];
  }
  if (!UNDER_DENO || name === "hardwon") return [join(folder, name)];
  const { permissions, entrypoint } = binary;
  const config = join(REPOSITORY, "deno.json");
  const flags = ["--quiet", "--no-prompt", "--cached-only", "--config", config, ...permissions];
  return [process.execPath, "run", ...flags, join(REPOSITORY, entrypoint)];
}

export function jsonLines(text) {
  return text.split("\n").filter((line) => line.trim()).map((line) => JSON.parse(line));
}

export function toLines(rows) {
  return rows.map((row) => `${typeof row === "string" ? row : JSON.stringify(row)}\n`).join("");
}

/** A stored lesson. Give its content, or the fields that differ from the usual. */
export function lesson(given, ts = 1_700_000_000) {
  const fields = typeof given === "string" ? { content: given } : given;
  return {
    key: "k",
    type: "learned",
    content: "",
    source: "user",
    tags: [],
    ts,
    bead: "",
    ...fields,
  };
}

/** A temporary home, with a git project in it and an environment of its own. */
export class Sandbox {
  constructor(binary = join(DIST, "hardwon")) {
    this.binary = binary;
    this.root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "hardwon-test-")));
    this.home = join(this.root, "home");
    this.project = join(this.root, "shop");
    this.bin = join(this.root, "bin");
    this.env = {
      HOME: this.home,
      PATH: this.bin,
      CLAUDE_CONFIG_DIR: join(this.home, ".claude"),
      ANTHROPIC_API_KEY: DUMMY_KEY,
      ...DENO_DIR ? { DENO_DIR } : {},
    };
    for (const folder of [this.home, this.project, this.bin]) fs.mkdirSync(folder);
    this.allow(...TOOLS);
    fs.symlinkSync(binary, join(this.bin, "hardwon"));
    this.write("../home/.gitconfig", "[user]\nname = test\nemail = test@example.com\n");
    this.git("init", "-qb", "main");
  }

  [Symbol.dispose]() {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Puts more of the machine's programs on PATH. */
  allow(...tools) {
    for (const tool of tools) fs.symlinkSync(findTool(tool), join(this.bin, tool));
  }

  path(name) {
    return resolve(this.project, name);
  }

  /** A text that starts with #! becomes a program, and an object JSON. */
  write(name, content) {
    const isData = typeof content === "string" || content instanceof Uint8Array;
    fs.mkdirSync(dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), isData ? content : JSON.stringify(content, null, 2), {
      mode: String(content).startsWith("#!") ? 0o755 : 0o644,
    });
    return this.path(name);
  }

  append(name, text) {
    fs.appendFileSync(this.path(name), text);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  has(name) {
    return fs.existsSync(this.path(name));
  }

  /** The files below a folder that hold a text. */
  filesWith(text, folder = this.root) {
    return fs.readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name))
      .filter((path) => this.read(path).includes(text));
  }

  remove(name) {
    fs.rmSync(this.path(name), { recursive: true, force: true });
  }

  /** Stores these lessons, a minute apart. */
  seed(...lessons) {
    this.write(STORE, toLines(lessons.map((given, at) => lesson(given, 1_700_000_000 + 60 * at))));
  }

  settings(values) {
    this.write(".lavra/config/hardwon.jsonc", values);
  }

  stored(file = STORE) {
    return this.has(file) ? jsonLines(this.read(file)) : [];
  }

  contents(file = STORE) {
    return this.stored(file).map(({ content }) => content);
  }

  run(name, args = [], { input = "", cwd = ".", env = {}, wrapper = [] } = {}) {
    // Deno's spawnSync adds its `env` to the inherited one, so env(1) does the clearing.
    const variables = Object.entries({ ...this.env, ...env }).map((pair) => pair.join("="));
    const words = [
      "-i",
      ...variables,
      ...wrapper,
      ...commandLine(name, dirname(this.binary)),
      ...args,
    ];
    // It also loses the result of a program that ends without reading, so cat feeds the pipe.
    const fed = ["/bin/sh", "-c", '/bin/cat "$0" 2>/dev/null | "$@"', join(this.root, "input")];
    fs.writeFileSync(fed.at(-1), input);
    const [program, ...rest] = [...input === "" ? [] : fed, "/usr/bin/env", ...words];
    const { status, stdout, stderr, error } = spawnSync(program, rest, {
      stdio: ["ignore", "pipe", "pipe"],
      cwd: this.path(cwd),
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      timeout: 120_000,
    });
    if (error) throw error;
    return { code: status, stdout, stderr };
  }

  /** As `run`, but without waiting. A null input leaves standard input open. */
  start(name, args = [], { input = "", cwd = ".", env = {} } = {}) {
    const [program, ...rest] = [...commandLine(name, dirname(this.binary)), ...args];
    const child = spawn(program, rest, { cwd: this.path(cwd), env: { ...this.env, ...env } });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => output[stream] += text);
    }
    child.stdin.on("error", () => {});
    if (input !== null) child.stdin.end(input);
    const done = new Promise((end) =>
      child.on("close", (code, signal) => end({ code, signal, ...output }))
    );
    return { child, done };
  }

  /** The output of a program that must succeed. */
  output(name, args, options) {
    const { code, stdout, stderr } = this.run(name, args, options);
    assert.equal(code, 0, `${name} ${args.join(" ").slice(0, 200)}: ${stdout}${stderr}`);
    return stdout;
  }

  sh(line, options) {
    return this.output("sh", ["-ec", line], options);
  }

  git(...args) {
    return this.output("git", args);
  }

  commit() {
    this.git("add", "-A");
    this.git("commit", "-qm", "work", "--allow-empty");
  }

  hardwon(...args) {
    return this.output("hardwon", args);
  }

  /** The error output of a command that must fail. */
  refusal(args, options) {
    const { code, stdout, stderr } = this.run("hardwon", args, options);
    assert.ok(code > 0, `hardwon ${args.join(" ").slice(0, 200)} exited ${code}: ${stdout}`);
    return stderr;
  }

  recall(...args) {
    return jsonLines(this.hardwon("recall", "--json", ...args));
  }

  recalled(...args) {
    return this.recall(...args).map(({ content }) => content);
  }

  payload(event) {
    const transcript_path = join(this.root, "session.jsonl");
    return JSON.stringify({ session_id: "s1", cwd: this.project, transcript_path, ...event });
  }

  /** Sends a hook an event, or a list of hooks in one process. It must exit 0 with nothing on standard error. */
  hook(name, event, options) {
    const [program, ...args] = Array.isArray(name) ? ["hardwon", "hook", ...name] : [name];
    const { code, stdout, stderr } = this.run(program, args, {
      input: this.payload(event),
      ...options,
    });
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    const { hookSpecificOutput, decision, reason, systemMessage } = JSON.parse(stdout || "{}");
    if (hookSpecificOutput) assert.equal(hookSpecificOutput.hookEventName, event.hook_event_name);
    const { permissionDecision, permissionDecisionReason } = hookSpecificOutput ?? {};
    return {
      ...permissionDecision ? { [permissionDecision]: permissionDecisionReason } : {},
      context: hookSpecificOutput?.additionalContext ?? "",
      block: decision === "block" ? reason : "",
      notice: systemMessage ?? "",
    };
  }

  logged(kind) {
    return jsonLines(this.hardwon("log", "--all", "--json", "--limit", "9999"))
      .filter((entry) => entry.kind === kind).map(({ detail }) => detail);
  }
}

export const SILENT = { context: "", block: "", notice: "" };

/** A test with a sandbox of its own. */
export function test(name, body, { skip = false } = {}) {
  Deno.test({ name, ignore: skip, sanitizeOps: false, sanitizeResources: false }, async () => {
    using box = new Sandbox();
    await body(box);
  });
}
