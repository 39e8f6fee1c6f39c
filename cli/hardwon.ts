import process from "node:process";

// A hook runs around every tool call, so it loads nothing of the other commands.
const [name, ...args] = process.argv.slice(2);
if (name === "hook") await (await import("./hook.ts")).runNamedHooks(args);
else await import("./main.ts");
