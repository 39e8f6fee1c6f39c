/** What a `hardwon` command does to rules, as far as its words say. */
import { flagOf } from "../command/call.ts";
import type { Invocation } from "../command/read.ts";
import { ruleKey } from "../store/rule_entries.ts";

export interface RuleChange {
  /** The lessons that it changes, as typed. Undefined stands for one that only running it would name. */
  ids: (string | undefined)[];
  /** The rules that it sets. */
  keys: string[];
  setsFirmLevel: boolean;
}

export function ruleChangeOf(invocation: Invocation): RuleChange | undefined {
  const { program, subcommands: [name], operands, flags, runners } = invocation;
  if (program !== "hardwon" || flagOf(invocation, "--help", "--dry-run")) return undefined;
  const keys = flags.flatMap(({ name, value }) =>
    /^--(?:on-\w+|always)$/.test(name)
      ? [ruleKey({ on: name.replace(/^--(?:on-)?/, ""), pattern: value?.written.trim() ?? "" })]
      : []
  );
  const amends = keys.length > 0 ||
    flagOf(invocation, "--level", "--off", "--in", "--unless", "--branch", "--existing");
  const given = operands.map(({ value }) => value);
  const isFed = runners.some(({ name }) => name === "xargs") || flagOf(invocation, "--document");
  const replaced = flagOf(invocation, "--replaces");
  const ids = {
    add: replaced ? [replaced.value?.value] : [],
    rules: amends ? given.slice(0, 1) : undefined,
    edit: given.slice(0, 1),
    forget: given,
    restore: given,
  }[name ?? ""];
  const level = flagOf(invocation, "--level");
  return Array.isArray(ids)
    ? {
      ids: isFed && name !== "add" ? [undefined] : ids,
      keys,
      setsFirmLevel: Boolean(level) && level?.value?.value !== "remind",
    }
    : undefined;
}
