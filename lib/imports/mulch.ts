import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Draft } from "../knowledge/draft.ts";
import { readLines } from "../knowledge/read_store.ts";
import { mainCheckout, withoutLinks } from "../project/project.ts";
import { unlessMissing } from "../support/errors.ts";
import { asObject, asString, asStrings, type JsonObject } from "../support/json.ts";
import { toSeconds } from "../support/time.ts";
import { type Haul, type ImportContext, readSource } from "./importer.ts";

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

function toDraft({ domain, fields }: MulchRecord, now: number): Draft {
  const [type, names, joint] = TYPES.get(asString(fields.type).toLowerCase()) ??
    ["fact", Object.keys(fields).filter((name) => !BOOKKEEPING.test(name)), "\n"];
  const evidence = asObject(fields.evidence);
  const files = [...new Set(asStrings([fields.files, fields.dir_anchors, evidence.file].flat()))];
  return {
    type,
    content: names.map((name) => asString(fields[name]).trim()).filter(Boolean).join(joint),
    bead: asString(evidence.bead),
    ts: toSeconds(fields.recorded_at) || now,
    tags: [domain, ...asStrings(fields.tags)],
    fields: { source: "mulch", ...files.length > 0 ? { files } : {} },
  };
}

function readRecords(root: string, folder: string, haul: Haul): MulchRecord[] {
  const path = withoutLinks(root, join(root, ".mulch", folder));
  const names = (unlessMissing(() => readdirSync(path)) ?? []).filter((name) =>
    name.endsWith(".jsonl")
  ).sort();
  return names.flatMap((name) =>
    readLines(name, readSource(withoutLinks(root, join(path, name)))).flatMap(
      ({ reading, bytes, number }) => {
        if (reading.kind === "unreadable" && !bytes.toString().trimStart().startsWith("#")) {
          haul.skipped.push({ why: `unreadable, ${reading.cause}`, where: `${name}:${number}` });
        }
        return reading.kind === "object"
          ? [{ domain: basename(name, ".jsonl"), fields: reading.object }]
          : [];
      },
    )
  );
}

/** Reads mulch's live records. */
export function mulch({ root, now }: ImportContext): Haul {
  const home = [mainCheckout(root), root].find((folder) =>
    folder && existsSync(join(folder, ".mulch"))
  );
  if (!home) {
    throw new Error(`there is no .mulch folder in ${root}. Run this in a project that uses mulch.`);
  }
  const haul: Haul = { drafts: [], skipped: [] }, records = readRecords(home, "expertise", haul);
  for (const _ of readRecords(home, "archive", haul)) haul.skipped.push({ why: "archived" });
  const superseded = new Set(
    records.flatMap(({ domain, fields }) =>
      asStrings(fields.supersedes).map((id) => id.includes(":") ? id : `${domain}:${id}`)
    ),
  );
  for (const record of records) {
    const status = asString(record.fields.status).toLowerCase(), draft = toDraft(record, now);
    if (status === "archived" || status === "deprecated") haul.skipped.push({ why: status });
    else if (superseded.has(`${record.domain}:${record.fields.id}`)) {
      haul.skipped.push({ why: "superseded" });
    } else if (draft.content === "") haul.skipped.push({ why: "without text" });
    else haul.drafts.push(draft);
  }
  return haul;
}
