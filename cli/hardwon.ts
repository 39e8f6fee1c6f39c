import process from "node:process";
import { runCommandLine } from "./dispatch.ts";

runCommandLine(process.argv.slice(2));
