import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { withoutBlock } from "../../project/instruction_block.ts";
import { pathInProject } from "../../project/project.ts";
import { filePatternProblem } from "../../rules/file_pattern.ts";
import { attempt, messageOf } from "../../support/errors.ts";
import { decodeText, sizeOf } from "../../support/files.ts";
import { stringsIn } from "../../support/json.ts";
import { dirname, join } from "../../support/paths.ts";
import { excerpt } from "../../support/text.ts";
import type { Importer, SourceContents } from "../importer.ts";
import { type Document, readDocument } from "./document.ts";
import { excerptsIn, excerptsUnder, isOwnExport } from "./formats.ts";
import { findParts, plainHeading } from "./parts.ts";

const MAX_DOCUMENT_BYTES = 1024 * 1024;
export const MARKDOWN_FILE = /\.(?:md|mdc|markdown)$/i;

/** The Markdown files in and below a folder. Links are not followed, since they may leave the project. */
export function markdownFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).sort((a, b) => a.name < b.name ? -1 : 1)
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) {
        return /^(?:\.git|node_modules)$/.test(entry.name) ? [] : markdownFiles(path);
      }
      return entry.isFile() && MARKDOWN_FILE.test(entry.name) ? [path] : [];
    });
}

function open(path: string): Document {
  if (sizeOf(path) > MAX_DOCUMENT_BYTES) throw new Error("past the limit of 1 MB");
  const document = readDocument(withoutBlock(decodeText(readFileSync(path), "it")));
  if (isOwnExport(document)) throw new Error("it was written by hardwon export, from a store");
  return document;
}

const MAX_NEIGHBOURS = 50;

/** A file that is named alone is cut as it would be with its folder. */
function neighboursOf([file, ...others]: string[]): string[] {
  if (!file || others.length > 0) return [];
  const entries = attempt(() => readdirSync(dirname(file), { withFileTypes: true })) ?? [];
  return entries.filter((entry) => entry.isFile() && MARKDOWN_FILE.test(entry.name))
    .map(({ name }) => join(dirname(file), name)).filter((path) => path !== file).sort().slice(
      0,
      MAX_NEIGHBOURS,
    );
}

/** What Cursor, Claude Code, Copilot and Kiro call the files that a document is about. */
const SCOPE_FIELDS = ["globs", "paths", "applyto", "filematchpattern"];

function globsOf({ fields }: Document): string[] {
  return stringsIn(SCOPE_FIELDS.map((name) => fields[name])).flatMap((list) =>
    list.split(/,(?![^{]*\})/)
  ).map((glob) => glob.trim())
    .filter((glob) => !filePatternProblem(glob));
}

export interface MarkdownSource {
  files: string[];
  /** A name for a file that is not in the project. */
  nameOutside(path: string): string;
  /** The heading of the one part to take. */
  section?: string;
  /** Why a file that was not named itself is private, if it is. */
  whyPrivate?(path: string, document: Document): string | undefined;
}

/** Reads documents. A shortened lesson names its document by its path only where a teammate has that too. */
export function markdown({ files, nameOutside, section, whyPrivate }: MarkdownSource): Importer {
  return ({ project, now, onProgress }) => {
    const contents: SourceContents = { drafts: [], skipped: [], documents: [], notes: [] };
    const opened = new Map(
      [...files, ...section === undefined ? neighboursOf(files) : []].map((path, done) => {
        onProgress(done / files.length);
        return [path, attempt(() => open(path))];
      }),
    );
    const parts = findParts([...opened.values()].filter((document) => document !== undefined));
    for (const path of files) {
      const shared = pathInProject(project, path);
      // Each section is a document of its own, so that importing one retires nothing of another.
      const name = (shared ?? nameOutside(path)) +
        (section === undefined ? "" : `#${plainHeading(section)}`);
      const where = shared ?? basename(path);
      try {
        // Opening one that failed throws its cause again.
        const document = opened.get(path) ?? open(path);
        const why = whyPrivate?.(path, document);
        if (why) {
          contents.skipped.push({ why, where });
          continue;
        }
        const { excerpts, leftOut } = section !== undefined
          ? excerptsUnder(document, section, parts)
          : excerptsIn(
            document,
            shared ?? path.split("/").slice(-3).join("/"),
            parts,
          );
        contents.documents?.push(name);
        const reasons = excerpts.length + leftOut.length > 0 ? leftOut : ["without a lesson"];
        contents.skipped.push(...reasons.map((why) => ({ why, where })));
        if (String(document.fields.alwaysapply) === "true" && excerpts.length > 0) {
          contents.notes?.push(
            `${where} has alwaysApply: true, but its lessons come only where they fit. To show one in every session: hardwon rules ID --always`,
          );
        }
        const globs = globsOf(document);
        for (const { type, context, text, ts, isPartial } of excerpts) {
          contents.drafts.push({
            type,
            content: [...context, text, ...isPartial ? [`More in ${where}`] : []].join("\n"),
            ownPart: text,
            bead: "",
            ts: ts || now,
            tags: stringsIn(document.fields.tags),
            fields: {
              source: "markdown",
              document: name,
              ...globs.length > 0 ? { files: globs, scoped: true } : {},
            },
          });
        }
      } catch (error) {
        if (section !== undefined) throw new Error(`${where}: ${messageOf(error)}.`);
        contents.skipped.push({
          why: `unreadable, ${excerpt(messageOf(error), 80)}`,
          where,
          isUnreadable: true,
        });
      }
    }
    return contents;
  };
}
