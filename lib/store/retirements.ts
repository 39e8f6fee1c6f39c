import { lessonId } from "../lesson/identity.ts";
import { type Lesson, toLesson } from "../lesson/lesson.ts";
import { asObject, asString, type JsonObject } from "../support/json.ts";
import { splitLines } from "./lines.ts";
import { lessonIn, readLine } from "./parse_line.ts";

/**
 * Where a lesson stands after being forgotten or restored. Each such step adds a line, its
 * record, with the next revision: odd retires, even restores. The highest revision counts, so
 * the result depends neither on clocks nor on the order in which a merge leaves the lines.
 */
export interface Retirement {
  id: string;
  revision: number;
  replacedBy: string;
  /** An import took this step, because its source changed. */
  isOutdated?: boolean;
  reason?: string;
  /** No commit had the lesson's text, so the record leaves it out. Unlike a purge, this can be undone. */
  isWithheld?: boolean;
  /** Absent where it is purged or withheld. */
  lesson?: Lesson;
}

const FIELD = ',"retirement":';

export function isRetired(retirement: Retirement | undefined): boolean {
  return retirement !== undefined && retirement.revision % 2 === 1;
}

/** The lesson's own line with one more field, spliced in as text so that the rest stays exact. */
export function retirementLine(retirement: Retirement, ts: number): Buffer {
  const { id, revision, replacedBy, lesson } = retirement;
  const record: JsonObject = { id, revision, ts };
  if (replacedBy) record.replaced_by = replacedBy;
  if (retirement.isOutdated) record.outdated = true;
  if (retirement.reason) record.reason = retirement.reason;
  return Buffer.from(
    lesson ? `${lesson.json.slice(0, -1)}${FIELD}${JSON.stringify(record)}}` : JSON.stringify({
      retirement: { ...record, [retirement.isWithheld ? "withheld" : "purged"]: true },
    }),
  );
}

/** A lesson's line that was moved to the retired file by hand counts as revision 1. */
export function readRecordOfLine(line: Buffer): Retirement | undefined {
  const parsed = readLine(line);
  if (parsed.kind !== "object") return undefined;
  const { retirement, ...fields } = parsed.object;
  const { id, revision, replaced_by, outdated, reason, withheld } = asObject(retirement);
  const lesson = retirement === undefined
    ? lessonIn(parsed)
    : toLesson(fields, withoutRetirement(parsed.json, retirement, fields), lessonId);
  if (!lesson && !asString(id)) return undefined;
  return {
    id: lesson?.id ?? asString(id),
    revision: Number.isSafeInteger(revision) && Number(revision) > 0 ? Number(revision) : 1,
    replacedBy: asString(replaced_by),
    isOutdated: outdated === true,
    reason: asString(reason) || undefined,
    isWithheld: withheld === true && !lesson,
    lesson,
  };
}

function withoutRetirement(json: string, retirement: unknown, fields: JsonObject): string {
  const suffix = `${FIELD}${JSON.stringify(retirement)}}`;
  return json.endsWith(suffix) ? `${json.slice(0, -suffix.length)}}` : JSON.stringify(fields);
}

function precedence({ lesson, isWithheld }: Retirement): number {
  return isWithheld ? 0 : lesson ? 1 : 2;
}

/** Keeps the record if it is its lesson's latest. Of two with one revision a purge wins, and else one with the text. */
export function addRetirement(
  retirements: Map<string, Retirement>,
  record: Retirement | undefined,
): void {
  if (!record) return;
  const known = retirements.get(record.id);
  const lead = known
    ? record.revision - known.revision || precedence(record) - precedence(known)
    : 1;
  if (lead > 0) retirements.set(record.id, record);
}

/** The retirement of each lesson that the retired file names. */
export function readRetirements(file: Buffer): Map<string, Retirement> {
  const retirements = new Map<string, Retirement>();
  for (const { bytes } of splitLines(file)) addRetirement(retirements, readRecordOfLine(bytes));
  return retirements;
}

export function isPurged(retirement: Retirement | undefined): boolean {
  return isRetired(retirement) && !retirement?.lesson && !retirement?.isWithheld;
}

/** The lesson at the end of a chain of replacements, which is the first one if it has none. */
export function lastSuccessor(retirements: Map<string, Retirement>, id: string): string {
  const chain = new Set([id]);
  for (const link of chain) {
    const retirement = retirements.get(link);
    if (isRetired(retirement) && retirement?.replacedBy) chain.add(retirement.replacedBy);
  }
  return [...chain].at(-1) ?? id;
}

/** The lessons that these have replaced, and those before them. */
export function predecessors(retirements: Map<string, Retirement>, ids: string[]): Retirement[] {
  const replacedBy = Map.groupBy(
    retirements.values().filter(isRetired),
    ({ replacedBy }) => replacedBy,
  );
  const chain = new Set(ids);
  for (const link of chain) for (const { id } of replacedBy.get(link) ?? []) chain.add(id);
  return [...chain].slice(ids.length).flatMap((id) => retirements.get(id) ?? []);
}

export function withoutText(retirement: Retirement): Retirement {
  return { ...retirement, lesson: undefined, isWithheld: true };
}

/** The error for a retired lesson whose text is not here. */
export function noTextError({ id, isWithheld }: Pick<Retirement, "id" | "isWithheld">): Error {
  const why = isWithheld
    ? "was retired before any commit had it, and this clone lacks its text"
    : "was purged";
  return new Error(
    `lesson ${id} ${why}. To have it again, give its text to: hardwon add --restore`,
  );
}
