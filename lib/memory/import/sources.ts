import { existsSync, globSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { AGENTS } from "../../agents/agents.ts";
import { hasBeads } from "../../beads/presence.ts";
import { gitRoot, sharedRoot } from "../../project/checkouts.ts";
import { markdownFilesIn } from "../../project/git.ts";
import type { Project } from "../../project/project.ts";
import { ACTIVE } from "../../store/files.ts";
import { fingerprint } from "../../support/fingerprint.ts";
import { beads } from "./beads.ts";
import type { Importer } from "./importer.ts";
import { knowledgeFile } from "./knowledge_file.ts";
import { markdown, MARKDOWN_FILE, markdownFiles } from "./markdown/markdown.ts";
import { mulch } from "./mulch.ts";

function notesFolder({ root }: Project): string | undefined {
  const checkout = sharedRoot(gitRoot(root) ?? root);
  return AGENTS.flatMap((agent) => agent.notesFolder?.(checkout) ?? []).find((folder) =>
    existsSync(folder)
  );
}

function privateNotes(project: Project): Importer {
  const folder = notesFolder(project);
  if (!folder) {
    throw new Error(`no agent keeps private notes on ${project.root}. Give their folder instead.`);
  }
  return markdown(markdownFiles(folder), (path) => `memory:${basename(path)}`);
}

/** The importer for a name or a path. */
export function importerFor(source: string, project: Project): Importer {
  if (source === "beads") return beads;
  if (source === "mulch") return mulch;
  if (source === "memory") return privateNotes(project);
  const path = resolve(source);
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const isMarkdown = isFolder
    ? !existsSync(join(path, ACTIVE))
    : existsSync(path) && MARKDOWN_FILE.test(path);
  if (!isMarkdown) return knowledgeFile(source);
  const files = isFolder ? markdownFiles(path) : [path];
  if (files.length === 0) {
    throw new Error(`there is neither a Markdown file nor a store in ${source}.`);
  }
  // The path would say where this machine keeps things, and the name alone may be another file's too.
  return markdown(files, (file) => `${basename(file)}:${fingerprint(file)}`);
}

const USUAL_PLACES =
  /^(?:.*\/)?(?:solutions|adrs?|decisions|\.learnings|\.claude\/memory)(?=\/)|^(?:.*\/)?(?:lessons|learnings)(?:[-_]learned)?\.md$/i;

/** What there is to import in a project, as `import` takes it. */
export async function findSources(project: Project): Promise<string[]> {
  const { checkout, root } = project;
  const files = await markdownFilesIn(checkout) ??
    globSync(["*.md", "{docs,doc,tasks,.learnings}/**/*.md"], { cwd: checkout });
  const places = files.flatMap((file) => USUAL_PLACES.exec(file)?.[0] ?? []);
  const notes = notesFolder(project);
  return [
    ...hasBeads(root) ? ["beads"] : [],
    ...existsSync(join(root, ".mulch")) ? ["mulch"] : [],
    ...new Set(places.map((place) => join(checkout, place))),
    ...notes && markdownFiles(notes).length > 0 ? ["memory"] : [],
  ];
}
