import { existsSync, globSync, statSync } from "node:fs";
import { basename } from "node:path";
import type { PrivateNotes } from "../agents/agent.ts";
import { AGENTS } from "../agents/agents.ts";
import { hasBeads } from "../beads/presence.ts";
import { gitRoot, sharedRoot } from "../project/checkouts.ts";
import { visibleFiles } from "../project/git.ts";
import { isIgnored } from "../project/ignoring.ts";
import { pathInProject, type Project } from "../project/project.ts";
import { fingerprint } from "../support/fingerprint.ts";
import { join, resolve } from "../support/paths.ts";
import { shellWord } from "../support/text.ts";
import { beads } from "./beads.ts";
import type { Importer } from "./importer.ts";
import { readKnowledgeFile, storeFolderAt } from "./knowledge_file.ts";
import { isNote } from "./markdown/formats.ts";
import { markdown, MARKDOWN_FILE, markdownFiles } from "./markdown/markdown.ts";
import { mulch } from "./mulch.ts";

function notesOf({ root }: Project): PrivateNotes | undefined {
  const checkout = sharedRoot(gitRoot(root) ?? root);
  return AGENTS.flatMap((agent) => agent.privateNotes?.(checkout) ?? []).find(({ folder }) =>
    existsSync(folder)
  );
}

function privateNotes(project: Project): Importer {
  const notes = notesOf(project);
  if (!notes) {
    throw new Error(`no agent keeps private notes on ${project.root}. Give their folder instead.`);
  }
  const { folder, isShared } = notes;
  const remedy = `private unless named, as in: hardwon import ${shellWord(folder)}`;
  return markdown({
    files: markdownFiles(folder),
    nameOutside: (path) => `memory:${basename(path)}`,
    whyPrivate(path, document): string | undefined {
      if (basename(path) === "MEMORY.md") return "index";
      if (isShared) return `note in a folder that other projects use too, so ${remedy}`;
      return isNote(document)
        ? undefined
        : "note without a type, so private unless you name its file";
    },
  });
}

/** What git ignores below a folder, and a person's local instructions, are private. */
function privateBelow(folder: string): (path: string) => string | undefined {
  const listed = gitRoot(folder) && !isIgnored(`${folder}/`) ? visibleFiles(folder) : undefined;
  const visible = listed && new Set(listed.map((path) => join(folder, path)));
  return (path) =>
    /\.local\.\w+$/i.test(path) || visible?.has(path) === false
      ? "private or ignored by git, unless you name it"
      : undefined;
}

/** The path would say where this machine keeps things, and the name alone may be another file's too. */
function nameOutside(file: string): string {
  return `${basename(file)}:${fingerprint(file)}`;
}

/** What the lessons of a file or a folder have as their document. */
export function documentName(project: Project, path: string): string {
  return pathInProject(project, resolve(path)) ?? nameOutside(resolve(path));
}

/** The importer for a name or a path. */
export function importerFor(source: string, project: Project, section?: string): Importer {
  if (section !== undefined) {
    if (!statSync(source, { throwIfNoEntry: false })?.isFile()) {
      throw new Error(`there is no file ${source}. --section takes a part of one Markdown file.`);
    }
    return markdown({ files: [resolve(source)], nameOutside, section });
  }
  if (source === "beads") return beads;
  if (source === "mulch") return mulch;
  if (source === "memory") return privateNotes(project);
  const path = resolve(source);
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const isMarkdown = isFolder
    ? !storeFolderAt(path) || path === project.checkout
    : existsSync(path) && MARKDOWN_FILE.test(path);
  if (!isMarkdown) return () => readKnowledgeFile(source, project);
  const files = isFolder ? markdownFiles(path) : [path];
  if (files.length === 0) {
    throw new Error(`there is neither a Markdown file nor a store in ${source}.`);
  }
  return markdown({ files, nameOutside, whyPrivate: isFolder ? privateBelow(path) : undefined });
}

const USUAL_PLACES =
  /^(?:.*\/)?(?:solutions|adrs?|decisions|\.learnings|\.claude\/(?:memory|rules)|\.cursor\/rules|\.github\/instructions|\.kiro\/steering)(?=\/)|^(?:.*\/)?(?:lessons|learnings)(?:[-_]learned)?\.md$/i;

/** What there is to import in a project, as `import` takes it. */
export function findSources(project: Project): string[] {
  const { checkout, root } = project;
  const files = visibleFiles(checkout, ":(icase)*.md", "*.mdc") ??
    globSync(["*.md", "{docs,doc,tasks,.learnings}/**/*.md"], { cwd: checkout });
  const places = files.flatMap((file) => USUAL_PLACES.exec(file)?.[0] ?? []);
  const notes = notesOf(project);
  return [
    ...hasBeads(root) ? ["beads"] : [],
    ...existsSync(join(root, ".mulch")) ? ["mulch"] : [],
    ...new Set(places.map((place) => join(checkout, place))),
    ...notes && !notes.isShared && markdownFiles(notes.folder).length > 0 ? ["memory"] : [],
  ];
}
