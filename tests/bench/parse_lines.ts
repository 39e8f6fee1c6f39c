// The yardstick for scan: it parses each line of a folder's files, and does nothing else.
import { readdirSync, readFileSync } from "node:fs";
import process from "node:process";

const [folder] = process.argv.slice(2);
let rows = 0;
for (const name of readdirSync(folder)) {
  for (const line of readFileSync(`${folder}/${name}`, "utf8").split("\n")) {
    rows += line && JSON.parse(line) ? 1 : 0;
  }
}
console.log(rows);
