/** Usage: place.ts FOLDER. Puts this system's shipped binary there, under the six names. */

import { join, resolve } from "node:path";
import process from "node:process";
import { placeBinaries } from "../lib/setup/install/binaries.ts";
import { shippedFolder } from "./binaries.ts";

const [folder = ""] = process.argv.slice(2);
placeBinaries(join(shippedFolder(), "hardwon"), resolve(folder));
console.log(`Copied the six binaries to ${folder}`);
