/** The conventions by which programs of any kind say that something went wrong. */

import type { Form } from "./lines.ts";

/** `file.ext:12:3`, or as .NET and tsc write it. */
export const PLACE = /^\S+?\.\w+(?::\d+(?::\d+)?|\(\d+(?:[,:] ?\d+)*\))(?::| -)? +/;
/** How a shell opens a complaint of its own. */
export const SHELL_PREFIX =
  /^(?:\(eval\)|(?:\S*\/)?-?(?:ba|z|da|k)?sh):(?: -c:| eval:)?(?: line \d+:| ?\d+:|(?=\w+:\d+:))? ?/;

/** How a shell opens a complaint about a line of its start-up script, or of a client's snapshot of that. */
export const START_UP_SCRIPT =
  /^\S*\/(?:shell[-_]snapshots\/[^\s:]+|(\.(?:bashrc|bash_profile|profile|zshrc|zshenv|zprofile))):(?: line |[\w.]*:)?\d+: /;

/** A line that calls itself an error. */
export const MARKS: Form[] = [
  {
    form:
      /^(?:\S+ ){0,3}?\W{0,3}(?:error|fatal|panic|critical)(?:\[[\w-]+\]| [\w-]*\d[\w-]*| \(.{1,30}\))? ?:(?!:)/i,
    sample: "git: fatal: text",
  },
  { form: /^\W*(?:\S+ ){0,2}\[?(?:ERROR|FATAL|CRITICAL|ERR|emerg)\b/, sample: "mise ERROR text" },
  {
    form: /^(?:\w+ )?Error (?:in|at|on|from|when|while|response|\d+)\b/,
    sample: "Error in library(x) : text",
  },
  {
    form: /^(?:\S+ ){0,4}?[\w.:\\$]*\w(?:Error|Exception)(?: \[\w+\]| \(\w+\))?(?::(?!:)|$)/,
    sample: "java.io.IOException: text",
  },
  {
    form: /(?:^\*\* | )\([\w.:]*(?:Error|Exception|Mix)\)(?: |$)/,
    sample: "a.rb:1:in 'x': text (LoadError)",
  },
  { form: /^\W*ERR_[A-Z_]+\b|^code: '(?:ERR_|E[A-Z]{4})/, sample: "ERR_PNPM_NO_SCRIPT text" },
  {
    form: /^\S+\.\w+:\d+:\d+:? (?!warning|note|info)|^\d+:\d+ +error /i,
    sample: "cart.go:12:3: text",
  },
  { form: /^\S+\.\w+:\d+ error /, sample: "a.md:26 error MD040 text" },
  { form: /^[×✗✘✖✕❌] /, sample: "× text" },
  { form: /\b(?:level=|"level": ?")(?:error|fatal)\b/i, sample: 'level=error msg="text"' },
  { form: /^(?:\(eval\)|(?:\S*\/)?(?:ba|z|da)?sh):/, sample: "(eval):1: text" },
  {
    form:
      /^\S+: (?:.*: )?(?:command not found|no such file or directory|permission denied|illegal option|invalid option|unrecognized option)/i,
    sample: "ls: a: No such file or directory",
  },
  {
    form: /^(?:\S+: )?(?:unknown|unrecognized) (?:\w+ )?(?:flag|option|command|argument)/i,
    sample: "unknown flag: --x",
  },
  {
    form: /^(?:\S+ ?: The term '|[A-Z][a-z]+-[A-Z]\w+ ?: \S)/,
    sample: "Remove-Item: Cannot find path 'a'",
  },
  {
    form: /^CONFLICT |^! \[(?:remote )?rejected/,
    sample: "CONFLICT (content): Merge conflict in a.ts",
  },
  {
    form: /^(?:Segmentation fault|Bus error|Aborted \(core|Killed(?:: 9)?$)/,
    sample: "Segmentation fault (core dumped)",
  },
];

/** A line that is never the cause, whatever words it holds. */
export const NOISE: Form[] = [
  {
    form: /^(?:>+ *)?[\d ]*[|│]|: \d+ \| |^\d+: {2}|^[\^~|\s-]+(?:$|\^)/,
    sample: "12 | throw new Error()",
  },
  {
    form: /^(?:at |File "|from \S+:\d|# \S+:\d|#\d+ |❯ |\.\.\. \d+ more|--> )/,
    sample: "at Object.<anonymous> (a.js:1:1)",
  },
  {
    form:
      /^(?:\/\/|[\w.]+\(.*[{;,)]$|(?:if|return|throw|const|let|raise|import|def|await|except)\b.*[(=;:])/,
    sample: "throw new Error(text);",
  },
  { form: /^(?:[$+] |> [\w@./-]+@\d|\$$)/, sample: "$ eslint --no-error-on-unmatched-pattern" },
  {
    form:
      /^(?:[✓✔]|ok\s|PASS|--- (?:PASS|SKIP)|=== |\((?:pass|skip)\)|\?\s|\[(?:STARTED|COMPLETED|SKIPPED))/,
    sample: "✓ rejects an invalid token",
  },
  {
    form:
      /^(?:\S+ ){0,2}\W{0,2}(?:\w*warn(?:ing)?|deprecat\w+|note|notice|hint|help|tip|info|debug)(?:\[.*?\])?[:\]]/i,
    sample: "a.c:3:1: warning: text",
  },
  {
    form: /^(?:\S+ ){0,2}\W{0,2}(?:INFO|DEBUG|WARN(?:ING)?|npm warn)\b|^⚠|^\d+:\d+ +warning /,
    sample: "10:14 INFO cache not found",
  },
  {
    form:
      /^(?:usage:|try |see |run |use |for (?:more|further)|to see|re-?run|please (?:see|read|report)|did you mean|\(.*\)$|-{1,2}\w[\w-]*(?:,| {2}|[ =][<[A-Z]))/i,
    sample: "Try 'ls --help' for more information.",
  },
  {
    form: /\.{3,} ?(?:\(.*\))?(?:passed|skipped|ok|done)$| PASSED\b/i,
    sample: "fail on debug statements.....Passed",
  },
  {
    form: /^\[\S+ (?:\(root-commit\) )?[\da-f]{7,}\] |^HEAD is now at /,
    sample: "[main 3fa9c1d] Fix error: no sheet",
  },
  {
    form: /\b(?:error|fatal|critical)s?: *(?:0|none|null|nil|false|undefined|<nil>)\W*$/i,
    sample: "error: null,",
  },
  {
    form: /^At \S.*:\d+ char:\d+$|^Line \|$|^Check the spelling of the name/,
    sample: "At line:1 char:1",
  },
  { form: /^!{3,} .* !{3,}$/, sample: "!!!!!! stopping after 1 failures !!!!!!" },
  { form: /^✖ [^:]+:$/, sample: "✖ eslint --fix:" },
  {
    form: /^(?:-- )?(?:checking|looking for|performing test) /i,
    sample: "checking for proj.h... not found",
  },
  {
    form:
      /^Exit code:? \d+$|complete log of this run|between tests|^(?:\W*|Found |\w+: )\d+ (?:\w+ )?(?:errors?|fail\w*|problems?|issues?|warnings?|not run)\b|^(?:Tests?|Test \w+|Tasks):? +\d|^Failed: |^test result:/i,
    sample: "Tests:  1 failed, 2 passed",
  },
];

/** Words that say why something failed. */
export const REASON =
  /(?:^|: )no \w|\b(?:no (?:such|matches|module|rule|space|\w+ (?:found|named|available|specified|given|provided))|(?:is|are|was|were|has|have|does|do|did|could|can|will|would) ?(?:not|n't)|is no|has no|can't|cannot|won't|not (?:a|an|in|\w+ed|found|set|valid|\w+ble)|un(?:able|known|defined|bound|expected|recogni[sz]ed|supported|resolved|declared|authori[sz]ed|available|reachable|terminated|matched|initiali[sz]ed)|missing|invalid|illegal|bad|malformed|denied|refus(?:ed|ing)|rejected|forbidden|ignored|expired|timed out|timeout|exceed(?:ed|s)|must|expect(?:ed|ing|s)|requir(?:ed|es)|already|in use|too (?:many|few|long|large|old|new)|out of|mismatch|incompatible|conflict(?:s|ing)?|duplicate|corrupt\w*|syntax error|read-only|attempt to)\b/i;
export const ERROR_CODE = /\b(?:ERR_[A-Z_]+|E(?!RROR|XIT|XPECT|LIFECYCLE)[A-Z]{5,})\b/;

/** Words that say only that something failed. */
export const OUTCOME =
  /\b(?:fail(?:ed|ure|ures|s|ing)?|errors?|abort(?:ed|ing)?|terminated|halted|stopped|exit(?:ed|ing)?|unsuccessful)\b/i;

/** A sentence that reports a failure whose cause stands elsewhere. */
export const CONSEQUENCE =
  /(?:did ?n[o']t|not) (?:\w+ )?success|exit(?:ed)?[ -](?:with|code|status)|returned (?:non-zero|\d+ exit|a non-zero)|non-zero|could not (?:compile|build|complete)|cannot continue|previous errors?|see (?:above|below|the \w+ (?:\w+ )?output)|errors? (?:occurred|while)|(?:errors|warnings) were|ELIFECYCLE|RUN_FIRST_FAIL|exited \(\d|\*\*\* \[|too many errors/i;
