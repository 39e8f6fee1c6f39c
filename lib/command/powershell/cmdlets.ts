/** The cmdlets that read or change files, and how their parameters bind. */

export interface Cmdlet {
  /** The program of sh that does the same. */
  program: string;
  names: string;
  /** The parameters that take the unnamed arguments, in order. */
  positional: string;
  /** Its other parameters that take a value. */
  named?: string;
}

const FILTERS = "filter include exclude";

const CMDLETS: Cmdlet[] = [
  {
    program: "rm",
    names: "remove-item ri rm del erase rd rmdir",
    positional: "path",
    named: FILTERS,
  },
  { program: "cp", names: "copy-item cpi cp copy", positional: "path destination", named: FILTERS },
  { program: "mv", names: "move-item mi mv move", positional: "path destination", named: FILTERS },
  { program: "mv", names: "rename-item rni ren", positional: "path newname" },
  { program: "cd", names: "set-location sl cd chdir", positional: "path" },
  { program: "pushd", names: "push-location pushd", positional: "path" },
  { program: "popd", names: "pop-location popd", positional: "" },
  {
    program: "cat",
    names: "get-content gc cat type",
    positional: "path",
    named: "tail totalcount head first last encoding",
  },
  {
    program: "ls",
    names: "get-childitem gci ls dir",
    positional: "path filter",
    named: `${FILTERS} depth`,
  },
  {
    program: "ls",
    names: "get-item gi test-path get-location get-command",
    positional: "path",
    named: "pathtype",
  },
  {
    program: "grep",
    names: "select-string sls",
    positional: "pattern path",
    named: `${FILTERS} context encoding`,
  },
  {
    program: "echo",
    names: "write-output write-host write echo",
    positional: "object",
    named: "foregroundcolor backgroundcolor separator",
  },
  {
    program: "tee",
    names: "set-content clear-content clc",
    positional: "path value",
    named: "encoding",
  },
  { program: "tee -a", names: "add-content ac", positional: "path value", named: "encoding" },
  {
    program: "tee",
    names: "out-file tee-object export-csv",
    positional: "path",
    named: "value encoding width variable delimiter",
  },
  { program: "tee", names: "new-item ni", positional: "path", named: "name value itemtype" },
  {
    program: "",
    names: "start-process saps start",
    positional: "path argumentlist",
    named: "workingdirectory windowstyle verb redirectstandardoutput redirectstandarderror",
  },
];

const BY_NAME = new Map(
  CMDLETS.flatMap((cmdlet) => cmdlet.names.split(" ").map((name) => [name, cmdlet])),
);

export function cmdletNamed(name: string): Cmdlet | undefined {
  return BY_NAME.get(name.toLowerCase());
}

const VERB_AND_NOUN =
  /^(?:add|clear|compress|convert\w*|copy|disable|enable|expand|export|foreach|format|get|import|install|invoke|measure|move|new|out|pop|push|remove|rename|restart|select|set|sort|start|stop|tee|test|uninstall|update|where|write)-[a-z]+$/i;

export function looksLikeCmdlet(word: string): boolean {
  return VERB_AND_NOUN.test(word);
}

/** Whether a rule's first word is a cmdlet, and not a program such as `update-alternatives`. */
export function isCmdlet(word: string): boolean {
  return looksLikeCmdlet(word) && (/[A-Z]/.test(word) || BY_NAME.has(word));
}

const FLAGS: Record<string, string> = {
  recurse: "-r",
  force: "-f",
  append: "-a",
  whatif: "--dry-run",
};
const COMMON =
  "erroraction ea warningaction wa informationaction progressaction errorvariable outvariable";
const ALIASES: Record<string, string> = {
  literalpath: "path",
  filepath: "path",
  inputobject: "value",
  type: "itemtype",
  args: "argumentlist",
};

/** One argument as it was typed. */
export interface Argument<T> {
  /** For `-Name` and `-Name:value`, without the dash. */
  parameter?: string;
  value?: T;
}

export interface Binding<T> {
  values: Map<string, T[]>;
  /** The switches, as flags of sh. */
  flags: string[];
}

/** Named parameters bind first, also by a prefix, and then the positional ones that are left. */
export function bind<T>(
  { positional, named = "" }: Cmdlet,
  given: Argument<T>[],
  isFalse: (value: T) => boolean,
): Binding<T> {
  const takingValue = `${positional} ${named} ${COMMON}`.split(" ");
  const binding: Binding<T> = { values: new Map(), flags: [] };
  const add = (name: string, value?: T): void => {
    const values = binding.values.get(name) ?? [];
    if (value !== undefined) values.push(value);
    binding.values.set(name, values);
  };
  const unnamed: T[] = [];
  for (let at = 0, argument = given[0]; argument; argument = given[++at]) {
    const { parameter, value } = argument;
    if (parameter === undefined) {
      if (value !== undefined) unnamed.push(value);
      continue;
    }
    const typed = parameter.toLowerCase();
    const isMeant = (name: string): boolean => name.startsWith(typed);
    const flag = FLAGS[Object.keys(FLAGS).find(isMeant) ?? ""];
    const name = takingValue.find(isMeant) ?? ALIASES[Object.keys(ALIASES).find(isMeant) ?? ""];
    if (name && !flag) add(name, value ?? given[++at]?.value);
    else if (value === undefined || !isFalse(value)) {
      binding.flags.push(flag ?? (typed.length > 3 ? `--${typed}` : `-${parameter}`));
    }
  }
  const open = positional.split(" ").filter((name) => !binding.values.has(name));
  for (const [at, value] of unnamed.entries()) add(open[at] ?? open.at(-1) ?? "path", value);
  return binding;
}
