/** Programs that run another, and how to find that other among their words. */

import { type Call, flagOf, programRow, readCall } from "./call.ts";
import { powerShellAsSh } from "./powershell/as_sh.ts";
import { type ShellWord, textsOf } from "./word.ts";

interface Runner {
  /** The program, with the subcommand that makes it a runner. */
  name: string;
  /** How many operands of its own come first, such as a duration or a container. */
  operands?: number;
  /** Runs `cmd x`. A test reads each sample. */
  sample: string;
}

export const RUNNERS: Runner[] = [
  { name: "sudo", sample: "sudo -u app cmd x" },
  { name: "doas", sample: "doas -u app cmd x" },
  { name: "env", sample: "env -u A B=1 cmd x" },
  { name: "cross-env", sample: "cross-env B=1 cmd x" },
  { name: "dotenv", sample: "dotenv -e .env.test -- cmd x" },
  { name: "timeout", operands: 1, sample: "timeout -s KILL 5m cmd x" },
  { name: "gtimeout", operands: 1, sample: "gtimeout 5 cmd x" },
  { name: "time", sample: "/usr/bin/time -f %e cmd x" },
  { name: "nice", sample: "nice -n 5 cmd x" },
  { name: "ionice", sample: "ionice -c 3 cmd x" },
  { name: "noglob", sample: "noglob cmd x" },
  { name: "nocorrect", sample: "nocorrect cmd x" },
  { name: "builtin", sample: "builtin cmd x" },
  { name: "caffeinate", sample: "caffeinate -i cmd x" },
  { name: "nohup", sample: "nohup cmd x" },
  { name: "setsid", sample: "setsid cmd x" },
  { name: "stdbuf", sample: "stdbuf -o L cmd x" },
  { name: "watch", sample: "watch -n 2 cmd x" },
  { name: "xargs", sample: "xargs -0 -n 1 cmd x" },
  { name: "exec", sample: "exec -a name cmd x" },
  { name: "command", sample: "command cmd x" },
  { name: "rtk proxy", sample: "rtk proxy cmd x" },
  { name: "rtk", sample: "rtk cmd x" },
  { name: "npx", sample: "npx -y cmd@6.2.1 x" },
  { name: "bunx", sample: "bunx --bun cmd x" },
  { name: "npm exec", sample: "npm exec -w api -- cmd x" },
  { name: "pnpm exec", sample: "pnpm --filter api exec cmd x" },
  { name: "pnpm dlx", sample: "pnpm dlx cmd x" },
  { name: "yarn exec", sample: "yarn exec cmd x" },
  { name: "yarn dlx", sample: "yarn dlx cmd x" },
  { name: "bun exec", sample: "bun x cmd x" },
  { name: "uvx", sample: "uvx --from pkg cmd x" },
  { name: "uv run", sample: "uv run --with pkg cmd x" },
  { name: "poetry run", sample: "poetry run cmd x" },
  { name: "pipenv run", sample: "pipenv run cmd x" },
  { name: "pipx run", sample: "pipx run cmd x" },
  { name: "pdm run", sample: "pdm run cmd x" },
  { name: "conda run", sample: "conda run -n ml cmd x" },
  { name: "bundle exec", sample: "bundle exec cmd x" },
  { name: "direnv exec", operands: 1, sample: "direnv exec . cmd x" },
  { name: "docker exec", operands: 1, sample: "docker exec -it -u app db cmd x" },
  { name: "docker run", operands: 1, sample: "docker run --rm -v a:b image cmd x" },
  { name: "docker compose exec", operands: 1, sample: "docker-compose -f a.yml exec -T db cmd x" },
  { name: "docker compose run", operands: 1, sample: "docker compose run --rm web cmd x" },
];

/** These run a file, which then counts as the program. */
const INTERPRETERS = /^(?:python|py|node|tsx|ruby|php|perl|(?:ba|z|da)?sh)$/;
const SHELLS = /^(?:ba|z|da|k)?sh$/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** A runner's name and own words, and the words of what it runs. */
export interface Split {
  name: string;
  own: ShellWord[];
  inner: ShellWord[];
}

/** How many of the words are the runner's own, if this call is that runner. */
function ownLength(words: ShellWord[], { name, operands = 0 }: Runner): number | undefined {
  const [program = "", ...verbs] = name.split(" ");
  const isListed = programRow(program).subcommands !== undefined;
  const own = readCall(words, operands + (isListed ? 0 : verbs.length));
  const said = isListed ? own.subcommands : textsOf(own.operands).slice(0, verbs.length);
  const onlyLooksUp = program === "command" && flagOf(own, "-v", "-V");
  if (said.join() !== verbs.join() || onlyLooksUp) return undefined;
  const start = words.findIndex(({ written }, at) =>
    at >= own.words.length && !ASSIGNMENT.test(written)
  );
  return start < 0 ? undefined : start;
}

/** Where the words of the command that this call runs begin. */
function findInner(call: Call): [name: string, at: number] | undefined {
  const { program, words } = call;
  for (const runner of RUNNERS.filter(({ name }) => name.split(" ")[0] === program)) {
    const at = ownLength(words, runner);
    if (at) return [runner.name, at];
  }
  if (INTERPRETERS.test(program)) {
    const own = readCall(words, 0);
    const module = program.startsWith("py") ? flagOf(own, "-m")?.value : undefined;
    if (module && words.includes(module)) return ["python -m", words.indexOf(module)];
    const isFile = /^[^\s]*[./]\S*$/.test(words[own.words.length]?.written ?? "");
    return isFile && !flagOf(own, "-c", "-e", "--eval", "--expression")
      ? [program, own.words.length]
      : undefined;
  }
  // By convention, `tool exec … -- command` runs that command.
  const dashes = words.findIndex(({ written }) => written === "--");
  const verb = textsOf(words.slice(1, dashes)).find((text) => /^(?:exec|run|x)$/.test(text));
  const isConvention = dashes > 0 && verb && !programRow(program).passesOn &&
    /^[\w./]/.test(words[dashes + 1]?.written ?? "") && program !== "git";
  return isConvention ? [`${program} ${verb}`, dashes + 1] : undefined;
}

export function splitRunner(call: Call): Split | undefined {
  const [name, at] = findInner(call) ?? [];
  return name ? { name, own: call.words.slice(0, at), inner: call.words.slice(at) } : undefined;
}

/** The commands after each `-exec` of a `find`. */
export function commandsOfFind({ program, words }: Call): ShellWord[][] {
  if (program !== "find") return [];
  const commands: ShellWord[][] = [];
  let open: ShellWord[] | undefined;
  for (const word of words) {
    if (/^[;+]$/.test(word.written)) open = undefined;
    else if (open) open.push(word);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word.written)) commands.push(open = []);
  }
  return commands;
}

/** The shell text that a call runs, as far as the line holds it. */
export function scriptOf(call: Call, input: string | undefined): string | undefined {
  const asScript = (words: ShellWord[]): string =>
    words.map(({ value, fragments }) => value ?? `${fragments.join("${_}")}\${_}`).join(" ");
  const { program, words } = call;
  const commandAt = words.findIndex(({ written }) =>
    written.length > 1 && "-command".startsWith(written.toLowerCase())
  );
  if (/^(?:pwsh|powershell)$/.test(program)) {
    // Windows PowerShell takes its first operand for the command.
    const isImplied = program === "powershell" && !words[1]?.written.startsWith("-");
    const script = commandAt > 0 || isImplied
      ? textsOf(words.slice(Math.max(0, commandAt) + 1)).join(" ")
      : input;
    return script && powerShellAsSh(script);
  }
  if (program === "invoke-expression" || program === "iex") {
    return powerShellAsSh(textsOf(call.operands).join(" "));
  }
  if (program === "cmd") {
    return textsOf(
      words.slice(words.findIndex(({ written }) => /^\/c$/i.test(written)) + 1 || words.length),
    ).join(" ");
  }
  if (program === "eval") return asScript(words.slice(1));
  if (program === "ssh") return asScript(words.slice(readCall(words, 1).words.length)) || input;
  if (!SHELLS.test(program) && program !== "su") return undefined;
  const flagAt = words.findIndex(({ written }) => /^-[a-z]*c[a-z]*$/.test(written));
  return flagAt < 0 ? input : asScript(words.slice(flagAt + 1, flagAt + 2));
}
