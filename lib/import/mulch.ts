import { existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { mainCheckout } from "../project/checkouts.ts";
import type { Draft } from "../store/draft.ts";
import { readLines } from "../store/parse_line.ts";
import { unlessMissing } from "../support/errors.ts";
import { asObject, asString, asStrings, type JsonObject } from "../support/json.ts";
import { join, withoutLinks } from "../support/paths.ts";
import { toSeconds } from "../support/time.ts";
import { type ImportContext, readSource, type SourceContents } from "./importer.ts";

/** For each of mulch's types: ours, the fields that hold its text, and what joins them. */
const TYPES = new Map<unknown, [type: string, fields: string[], joint: string]>([
  ["convention", ["pattern", ["content"], ""]],
  ["pattern", ["pattern", ["name", "description"], ": "]],
  ["guide", ["pattern", ["name", "description"], ": "]],
  ["failure", ["learned", ["description", "resolution"], "\nResolution: "]],
  ["decision", ["decision", ["title", "rationale"], ": "]],
  ["reference", ["fact", ["name", "description"], ": "]],
]);

/** The text fields that every record may have, which say nothing of its lesson. */
const BOOKKEEPING = /^(?:id|type|classification|status|owner|date|.*_at)$/;

interface MulchRecord {
  domain: string;
  fields: JsonObject;
}

/** mulch fills `files` from the commit at hand. Its author's own list is short, and particular. */
const MAX_CHOSEN_FILES = 3;
const MAX_CLAIMS_ON_CHOSEN_FILE = 3;
const TOUCHED_BY_ANY_WORK = /^\.|^(?:CHANGELOG|README|CLAUDE|AGENTS)\.md$|^package\.json$|lock/;

/** The files and folders that a record is about. A folder ends in a slash. */
function anchorsOf(fields: JsonObject, content: string, claims: Map<string, string[]>): string[] {
  const listed = asStrings(fields.files);
  const isChosen = (file: string): boolean =>
    listed.length <= MAX_CHOSEN_FILES && !TOUCHED_BY_ANY_WORK.test(file) &&
    (listed.length === 1 || (claims.get(file)?.length ?? 0) <= MAX_CLAIMS_ON_CHOSEN_FILE);
  return [
    ...new Set([
      ...listed.filter((file) => content.includes(basename(file)) || isChosen(file)),
      ...asStrings(fields.dir_anchors).map((folder) => folder.replace(/\/?$/, "/")),
      ...asStrings([asObject(fields.evidence).file]),
    ]),
  ];
}

function toDraft(
  { domain, fields }: MulchRecord,
  claims: Map<string, string[]>,
  now: number,
): Draft {
  const [type, names, joint] = TYPES.get(asString(fields.type).toLowerCase()) ??
    ["fact", Object.keys(fields).filter((name) => !BOOKKEEPING.test(name)), "\n"];
  const { bead, seeds } = asObject(fields.evidence);
  const content = names.map((name) => asString(fields[name]).trim()).filter(Boolean).join(joint);
  const files = anchorsOf(fields, content, claims);
  return {
    type,
    content,
    bead: asString(bead) || asString(seeds),
    ts: toSeconds(fields.recorded_at) || now,
    tags: [domain, ...asStrings(fields.tags)],
    fields: { source: "mulch", ...files.length > 0 ? { files } : {} },
  };
}

/** As `domain:id`. A bare id means the record's own domain if that has it, and else any. */
function supersededIn(records: MulchRecord[]): Set<string> {
  const byId = Map.groupBy(records, ({ fields }) => fields.id);
  return new Set(records.flatMap((record) =>
    asStrings(record.fields.supersedes).flatMap((id) => {
      if (id.includes(":")) return id;
      const holders = (byId.get(id) ?? []).filter((other) => other !== record);
      const near = holders.filter(({ domain }) => domain === record.domain);
      return (near.length > 0 ? near : holders).map(({ domain }) => `${domain}:${id}`);
    })
  ));
}

function readRecords(root: string, folder: string, contents: SourceContents): MulchRecord[] {
  const path = withoutLinks(root, join(root, ".mulch", folder));
  const names = (unlessMissing(() => readdirSync(path)) ?? []).filter((name) =>
    name.endsWith(".jsonl")
  ).sort();
  return names.flatMap((name) =>
    readLines(name, readSource(withoutLinks(root, join(path, name)))).flatMap(
      ({ parsed, bytes, number }) => {
        if (parsed.kind === "unreadable" && !bytes.toString().trimStart().startsWith("#")) {
          contents.skipped.push({
            why: `unreadable, ${parsed.cause}`,
            where: `${name}:${number}`,
            isUnreadable: true,
          });
        }
        return parsed.kind === "object"
          ? [{ domain: basename(name, ".jsonl"), fields: parsed.object }]
          : [];
      },
    )
  );
}

/** Reads mulch's live records. */
export function mulch({ project: { root }, now }: ImportContext): SourceContents {
  const home = [mainCheckout(root), root].find((folder) =>
    folder && existsSync(join(folder, ".mulch"))
  );
  if (!home) {
    throw new Error(`there is no .mulch folder in ${root}. Run this in a project that uses mulch.`);
  }
  const contents: SourceContents = { drafts: [], skipped: [] };
  const records = readRecords(home, "expertise", contents);
  for (const _ of readRecords(home, "archive", contents)) {
    contents.skipped.push({ why: "archived" });
  }
  const superseded = supersededIn(records);
  const claims = Map.groupBy(
    records.flatMap(({ fields }) => asStrings(fields.files)),
    (file) => file,
  );
  for (const record of records) {
    const status = asString(record.fields.status).toLowerCase();
    const draft = toDraft(record, claims, now);
    if (status === "archived" || status === "deprecated") contents.skipped.push({ why: status });
    else if (superseded.has(`${record.domain}:${record.fields.id}`)) {
      contents.skipped.push({ why: "superseded" });
    } else if (draft.content === "") contents.skipped.push({ why: "without text" });
    else contents.drafts.push(draft);
  }
  return contents;
}
