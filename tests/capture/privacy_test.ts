import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { mustStayPrivate } from "../../lib/write/record.ts";
import { Folder } from "../support/folder.ts";
import { STORE } from "../support/sandbox.ts";
import { table } from "../support/table.ts";

table("a bead's lesson stays out of a store that git shares, where the beads are private", [
  ["shared beads", "", ".", false],
  ["beads in stealth mode", ".beads/", ".", true],
  ["such beads and an ignored store", ".beads/\n.lavra/", ".", false],
  ["another project's beads", "", "../elsewhere", true],
], (_, ignored, beadsAt) => {
  using folder = new Folder();
  execFileSync("git", ["init", "-q", folder.root]);
  folder.write(".git/info/exclude", ignored);
  folder.write(".beads/config.yaml", "");
  folder.write(STORE, "");
  return mustStayPrivate(folder.store, join(folder.root, beadsAt));
});
