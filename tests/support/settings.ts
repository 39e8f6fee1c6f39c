import { basename } from "node:path";

export const USER_SETTINGS = "../home/.claude/settings.json";
export const PROJECT_SETTINGS = ".claude/settings.json";

export function entriesIn(box, file = USER_SETTINGS) {
  const { hooks = {} } = JSON.parse(box.read(file).replace(/^\ufeff/, ""));
  return Object.entries(hooks).flatMap(([event, groups]) =>
    groups.flatMap(({ matcher, hooks }) => hooks.map((entry) => ({ event, matcher, ...entry })))
  );
}

/** The names of the hooks and other programs that a settings file runs, sorted. */
export function programsIn(box, file) {
  const names = entriesIn(box, file).flatMap(({ command }) =>
    / hook (.*?)(?: --\S+)? 2>/.exec(command)?.[1].replace(/['\\]/g, "").split(" ") ??
      basename(command)
  );
  return [...new Set(names)].sort();
}

/** Settings that run each command on its event. */
export function settingsWith(commands) {
  const groups = Object.entries(commands).map(([event, command]) => [
    event,
    [{ hooks: [command].flat().map((command) => ({ type: "command", command })) }],
  ]);
  return { hooks: Object.fromEntries(groups) };
}
