/**
 * A rule's quick test, which loads no parser: whether the line has the first letters of the
 * pattern's program at all. It is never narrower than the match itself.
 */
export function mayRun(unquotedLine: string, pattern: string): boolean {
  const program = /[^\s/]*(?=\s|$)/.exec(unquoted(pattern).trim().replace(/^Bash\(/, ""))?.[0];
  return unquotedLine.includes(/^[a-z]*/i.exec(program ?? "")?.[0].replace(/w$/, "") ?? "");
}

export function unquoted(line: string): string {
  return line.replace(/\\\n|["'\\]/g, "");
}
