import { globSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

/**
 * A native program that `deno install` put in a project's node_modules. Its launcher there is only
 * a stub, and Deno installs both the glibc and the musl build, so its own C library decides.
 */
export function nativeProgram(project: string, pattern: string): string {
  const usesMusl = Deno.build.env === "musl";
  const found = globSync(join(project, "node_modules/.deno", pattern)).sort();
  const fitting = found.filter((path) => /musl(?:-\w+)?@/.test(path) === usesMusl);
  const path = fitting[0] ?? found[0];
  if (!path) {
    throw new Error(`no ${pattern} for ${process.platform} in ${project}. Run deno install there.`);
  }
  return path;
}
