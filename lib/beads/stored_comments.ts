import { readCommands } from "../command/read.ts";
import type { ShellRun } from "../command/shell_run.ts";
import { parseEntries } from "../lesson/prefixes.ts";
import { messageOf } from "../support/errors.ts";
import { earliestStart } from "../support/time.ts";
import { type Comment, listComments, type Tracker } from "./bd.ts";
import {
  type CommentCall,
  commentCalls,
  isSameBead,
  reportedBeads,
  targetFolder,
  workingFolder,
} from "./comment_calls.ts";

export interface StoredComment {
  bead: string;
  text: string;
  /** A folder of the project that it was written to. */
  folder: string;
}

export interface Findings {
  comments: StoredComment[];
  /** For each bead that may have got a lesson which we could not read, why not. */
  errors: string[];
}

/** What a shell line and its output say about the comments on one bead. */
interface Evidence {
  bead: string;
  /** The calls that could have been for this bead. */
  calls: CommentCall[];
  /** How many comments bd reported. */
  reported: number;
}

/**
 * For a line too large to parse, this only decides whether the user is warned of a missed lesson.
 */
const LOOKS_LIKE_CALL = /\bb[dr]\b.{1,200}comment/;

/** Without these, PowerShell gives a program the words that bash would. */
const POWERSHELL_QUOTING = /[`\\$“”‘’]|''|""|@['"]/;

function gatherEvidence(calls: CommentCall[], reported: string[]): Evidence[] {
  const reports = Map.groupBy(reported, (bead) => bead);
  const fullId = (typed: string): string =>
    reports.has(typed) ? typed : reports.keys().find((full) => isSameBead(typed, full)) ?? typed;
  const callsFor = Map.groupBy(calls, ({ bead }) => bead && fullId(bead));
  return [...new Set([...callsFor.keys(), ...reports.keys()])].flatMap((bead) =>
    bead
      ? {
        bead,
        calls: [...callsFor.get(bead) ?? [], ...callsFor.get(undefined) ?? []],
        reported: reports.get(bead)?.length ?? 0,
      }
      : []
  );
}

/** The comments, where every call is literal and bd reported each of them. */
function certainTexts({ calls, reported }: Evidence): string[] | undefined {
  const texts = calls.flatMap(({ bead, text, command }) =>
    bead === undefined || command.mayRepeat ? [] : text.value ?? []
  );
  const isCertain = reported > 0 && calls.length === reported && texts.length === reported;
  return isCertain ? texts : undefined;
}

function couldHaveWritten({ text }: CommentCall, comment: Comment): boolean {
  return text.value === undefined
    ? text.fragments.every((fragment) => comment.text.includes(fragment.trim()))
    : text.value.trim() === comment.text.trim();
}

/**
 * Which of a bead's comments this line wrote: those that fit one of its calls, and are either from
 * its time or, since bd's server may keep another clock, the last ones.
 */
function writtenByLine(
  comments: Comment[],
  { calls, reported }: Evidence,
  since: number,
): string[] {
  const fitting = comments.filter((comment) =>
    calls.length === 0 || calls.some((call) => couldHaveWritten(call, comment))
  );
  const count = Math.max(reported, calls.length);
  return fitting.filter(({ ts }, at) => ts >= since || at >= fitting.length - count).map((
    { text },
  ) => text);
}

function mayHoldLesson({ text }: CommentCall): boolean {
  return text.value === undefined || parseEntries(text.value).length > 0;
}

async function readBack(evidence: Evidence, tracker: Tracker, since: number): Promise<string[]> {
  const [call] = evidence.calls;
  const BEADS_DIR = call?.command.env.BEADS_DIR?.value;
  const comments = await listComments({
    ...tracker,
    cwd: call ? workingFolder(call, tracker.cwd) : tracker.cwd,
    program: call?.program,
    flags: call?.databaseFlags,
    env: BEADS_DIR ? { BEADS_DIR } : {},
  }, evidence.bead);
  if (!comments && evidence.reported > 0) throw new Error("bd does not find that bead from here");
  return writtenByLine(comments ?? [], evidence, since);
}

/** The comments that bd stored for a shell line. bd is asked only where the line leaves doubt. */
export async function storedComments(run: ShellRun, tracker: Tracker): Promise<Findings> {
  const isMisread = run.typed !== undefined && POWERSHELL_QUOTING.test(run.typed);
  const commands = isMisread ? undefined : readCommands(run.command);
  const calls = commentCalls(commands ?? []);
  const findings: Findings = { comments: [], errors: [] };
  if (commands && !calls.some(mayHoldLesson)) return findings;
  const since = earliestStart(run.durationMs);
  const evidences = gatherEvidence(calls, reportedBeads(run.output))
    .filter((evidence) => !commands || evidence.calls.some(mayHoldLesson));
  const mayHaveAdded = run.outcome === "passed" && !/^Error/m.test(run.output);
  if (evidences.length === 0 && mayHaveAdded && (commands || LOOKS_LIKE_CALL.test(run.command))) {
    findings.errors.push("neither the command nor its output names the bead");
  }
  const couldBeEchoed = reportedBeads(run.command).length > 0;
  for (const evidence of evidences) {
    const texts = (couldBeEchoed ? undefined : certainTexts(evidence)) ??
      await readBack(evidence, tracker, since).catch((error: unknown) => {
        const proven = evidence.calls.flatMap(({ command, text }) =>
          command.decidesExit && run.outcome === "passed" ? text.value ?? [] : []
        );
        if (proven.length < Math.max(1, evidence.calls.length)) {
          findings.errors.push(`${evidence.bead}: ${messageOf(error)}`);
        }
        return proven;
      });
    const [call] = evidence.calls;
    const folder = call ? targetFolder(call, tracker.cwd) : tracker.cwd;
    for (const text of texts) findings.comments.push({ bead: evidence.bead, text, folder });
  }
  return findings;
}
