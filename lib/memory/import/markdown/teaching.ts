import { basename } from "node:path";
import { asString } from "../../../support/json.ts";
import { toSeconds } from "../../../support/time.ts";
import type { Skip } from "../importer.ts";
import type { Document, Section } from "./document.ts";
import { firstSentences } from "./prose.ts";

export interface Teaching {
  type: string;
  text: string;
  /** Unix seconds, or 0 where the document does not say. */
  ts: number;
  /** The document has more about it. */
  isPartial: boolean;
}

/** The lessons of a document, or why it has none. */
export type Yield = Teaching[] | Skip;

const WHOLE_LENGTH = 900;

export const PART_LENGTH = 260;

export const DAY = /\d{4}-\d\d-\d\d/;

export const NO_LONGER_HOLDS =
  /^\W*(?:proposed|draft|rejected|deprecated|superseded|superceded|on hold|withdrawn|obsolete|wont_fix)/i;

export function dayIn(...texts: unknown[]): number {
  return toSeconds(texts.flatMap((text) => DAY.exec(asString(text)) ?? [])[0]);
}

/** The value of a line such as `- Status: accepted` or `**Date**: …` at a section's start. */
export function labelled({ blocks }: Section, label: string): string | undefined {
  const text = blocks.map(({ raw }) => raw).join("\n").replaceAll("**", "");
  return new RegExp(`^(?:[-*] +)?${label}: *(.+)`, "im").exec(text)?.[1];
}

export function dateOf({ fields, body }: Document, path: string): number {
  return dayIn(fields.date, fields.created_date, labelled(body, "Date"), basename(path));
}

export function whole(type: string, text: string, ts: number): Teaching {
  const short = firstSentences(text, WHOLE_LENGTH);
  return { type, text: short, ts, isPartial: short !== text };
}

export function part(label: string, text: string): string {
  return text && `${label}${firstSentences(text, PART_LENGTH)}`;
}
