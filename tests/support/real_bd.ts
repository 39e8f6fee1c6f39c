import { symlinkSync } from "node:fs";
import process from "node:process";
import { bead, useBeads } from "./fake_bd.ts";

/** Names a real bd whose server is running, and whose project is the working folder. */
const { REAL_BD, BEADS_DOLT_SERVER_HOST, BEADS_DOLT_SERVER_PORT, BD_PROJECT } = process.env;

/**
 * Gives the project these open beads, in a real bd where one is named. The stand-in is told how
 * its answers change, as `{ "update-ID": { list, ready } }`.
 */
export function withBacklog(box, titles, changes = () => ({})) {
  const beads = Object.entries(titles).map(([id, title]) => bead(id, title));
  if (!REAL_BD) {
    const later = Object.entries(changes(beads)).flatMap(([command, answers]) =>
      Object.entries(answers).map(([name, answer]) => [`after-${command}/${name}`, answer])
    );
    box.allow("cp");
    return useBeads(box, { list: beads, ready: beads, ...Object.fromEntries(later) });
  }
  symlinkSync(REAL_BD, `${box.bin}/bd`);
  box.write(".beads/metadata.json", box.read(`${BD_PROJECT}/.beads/metadata.json`));
  Object.assign(box.env, {
    BEADS_DOLT_AUTO_START: "0",
    BEADS_DOLT_SERVER_HOST,
    BEADS_DOLT_SERVER_PORT,
  });
  for (const { id, title } of beads) box.output("bd", ["create", title, "--id", id]);
}
