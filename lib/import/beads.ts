import {
  askTracker,
  type Comment,
  listBeads,
  listComments,
  NoBeads,
  runTracker,
  toComment,
  type Tracker,
  trackerAt,
} from "../beads/bd.ts";
import { parseLessons } from "../lesson/prefixes.ts";
import { messageOf } from "../support/errors.ts";
import { asObject, asObjects, asString, parseJson } from "../support/json.ts";
import { TooSlow } from "../support/run_program.ts";
import type { ImportContext, SourceContents } from "./importer.ts";

/** For each call. A whole export takes far longer than a hook would wait. */
const WAIT_MS = 60_000;

interface Commented {
  id: string;
  /** Undefined where they have to be asked for. */
  comments?: Comment[];
}

/** A recent bd exports the comments with the beads, an older one only their number, and br has no export. */
async function allBeads(tracker: () => Tracker): Promise<Commented[]> {
  const exported = await runTracker(tracker(), ["export"]).catch((error: unknown) => {
    if (error instanceof NoBeads || error instanceof TooSlow) throw error;
    return "";
  });
  const rows = exported.split("\n").map((line) => asObject(parseJson(line))).filter(({ id }) =>
    typeof id === "string"
  );
  if (rows.length === 0) {
    const beads = await listBeads(tracker(), ["list", "--all"]);
    return beads.map(({ id, commentCount }) => ({
      id,
      comments: commentCount === 0 ? [] : undefined,
    }));
  }
  return rows.map(({ id, comments, comment_count }) => ({
    id: asString(id),
    comments: comments || comment_count === 0 ? asObjects(comments).map(toComment) : undefined,
  }));
}

async function memories(tracker: Tracker, now: number): Promise<SourceContents> {
  try {
    // The object also holds a numeric schema_version.
    const texts = Object.values(asObject(await askTracker(tracker, ["memories"]))).map(asString)
      .filter((text) => text.trim());
    const entries = texts.flatMap((text) => {
      const prefixed = /^\W*[\w-]+\W*:/.test(text) ? parseLessons(text) : [];
      return prefixed.length > 0 ? prefixed : [{ type: "fact", content: text }];
    });
    return {
      drafts: entries.map((entry) => ({
        ...entry,
        bead: "",
        ts: now,
        fields: { source: "bd-remember" },
      })),
      skipped: [],
    };
  } catch (error) {
    return {
      drafts: [],
      skipped: [{ why: "list of memories, which bd did not give", where: messageOf(error) }],
    };
  }
}

/** Reads the prefixed comments of all beads, closed ones too, and the memories of `bd remember`. */
export async function beads(
  { project: { root }, now, onProgress }: ImportContext,
): Promise<SourceContents> {
  const tracker = (): Tracker => trackerAt(root, WAIT_MS);
  const all = await allBeads(tracker).catch((error: unknown) => {
    throw new Error(`${messageOf(error)}. Run this where \`bd list\` works.`);
  });
  const contents = await memories(tracker(), now);
  for (const [done, { id, comments }] of all.entries()) {
    onProgress(done / all.length);
    for (const { text, ts } of comments ?? await listComments(tracker(), id) ?? []) {
      const entries = parseLessons(text);
      if (entries.length === 0) contents.skipped.push({ why: "comment without a lesson's prefix" });
      for (const entry of entries) {
        contents.drafts.push({ ...entry, bead: id, ts: ts || now, fields: { source: "beads" } });
      }
    }
  }
  return contents;
}
