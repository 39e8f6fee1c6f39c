import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathInProject } from "../../../project/project.ts";
import { messageOf } from "../../../support/errors.ts";
import { decodeText, sizeOf } from "../../../support/files.ts";
import { stringsIn } from "../../../support/json.ts";
import { excerpt } from "../../../support/text.ts";
import type { Haul, Importer } from "../importer.ts";
import { readDocument } from "./document.ts";
import { teachingsIn } from "./kinds.ts";
import { sentences } from "./prose.ts";
import type { Yield } from "./teaching.ts";

const MAX_DOCUMENT_BYTES = 1024 * 1024;
export const MARKDOWN_FILE = /\.(?:md|markdown)$/i;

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

function readFile(path: string, name: string): { found: Yield; tags: string[] } {
  if (sizeOf(path) > MAX_DOCUMENT_BYTES) {
    return { found: { why: "past the limit of 1 MB", isUnreadable: true }, tags: [] };
  }
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    return { found: { why: "not UTF-8", isUnreadable: true }, tags: [] };
  }
  try {
    const document = readDocument(decodeText(bytes, name));
    return { found: teachingsIn(document, name), tags: stringsIn(document.fields.tags) };
  } catch (error) {
    return {
      found: { why: `unreadable, ${excerpt(messageOf(error), 80)}`, isUnreadable: true },
      tags: [],
    };
  }
}

/** Reads documents. A lesson names its document only where a teammate has that too. */
export function markdown(files: string[], nameOutside: (path: string) => string): Importer {
  return ({ project, now }) => {
    const haul: Haul = { drafts: [], skipped: [], documents: [] };
    for (const path of files) {
      const shared = pathInProject(project, path);
      const document = shared ?? nameOutside(path);
      const { found, tags } = readFile(path, shared ?? path.split("/").slice(-3).join("/"));
      const isUnreadable = "why" in found && found.isUnreadable;
      if (!isUnreadable) haul.documents?.push(document);
      if ("why" in found || found.length === 0) {
        haul.skipped.push({
          why: "why" in found ? found.why : "without a lesson",
          where: document,
          isUnreadable,
        });
        continue;
      }
      for (const { type, text, ts, isPartial } of found) {
        const content = isPartial && shared ? sentences([text, `More in ${shared}`]) : text;
        haul.drafts.push({
          type,
          content,
          bead: "",
          ts: ts || now,
          tags,
          fields: { source: "markdown", document },
        });
      }
    }
    return haul;
  };
}
