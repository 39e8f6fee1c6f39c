/** Writes docs/scan.svg: what `hardwon scan` prints on a terminal for the demo's sessions. Needs Linux's script(1). */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { shippedFolder } from "./binaries.ts";
import { writeSessions } from "./demo_sessions.ts";

const COLUMNS = 80;
const [CELL_WIDTH, LINE_HEIGHT, MARGIN] = [8.45, 19, 18];
const STYLES: Record<string, string> = {
  1: 'font-weight="bold" fill="#ffffff"',
  2: 'fill="#8b949e"',
  31: 'fill="#ff7b72"',
  32: 'fill="#7ee787"',
  33: 'fill="#e3b341"',
  36: 'fill="#79c0ff"',
};

function toSvg(line: string, row: number): string {
  const spans = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").split("\x1b[").map(
    (piece) => {
      const [, code = "", text = piece] = /^(\d+)m(.*)/.exec(piece) ?? [];
      return STYLES[code] ? `<tspan ${STYLES[code]}>${text}</tspan>` : text;
    },
  );
  return `<text x="${MARGIN}" y="${MARGIN + LINE_HEIGHT * (row + 0.7)}" xml:space="preserve">${
    spans.join("")
  }</text>`;
}

const home = mkdtempSync(join(tmpdir(), "hardwon-picture-"));
try {
  const cwd = join(home, "shop");
  mkdirSync(join(cwd, ".lavra/memory"), { recursive: true });
  writeSessions(home, cwd);
  const environment = [
    `HOME=${home}`,
    "TERM=xterm",
    `PATH=${resolve(shippedFolder())}:/usr/bin:/bin`,
  ];
  const command = ["script", "-qec", `stty cols ${COLUMNS}; hardwon scan`, "/dev/null"];
  const page = execFileSync("/usr/bin/env", ["-i", ...environment, ...command], {
    cwd,
    encoding: "utf8",
  });
  const lines = ["$ hardwon scan", ...page.trimEnd().split("\r\n")];
  const [width, height] = [
    COLUMNS * CELL_WIDTH + 2 * MARGIN,
    lines.length * LINE_HEIGHT + 2 * MARGIN,
  ];
  writeFileSync(
    "docs/scan.svg",
    [
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14" fill="#d0d7de">`,
      '<rect width="100%" height="100%" rx="8" fill="#0d1117"/>',
      ...lines.map(toSvg),
      "</svg>\n",
    ].join("\n"),
  );
} finally {
  rmSync(home, { recursive: true });
}
