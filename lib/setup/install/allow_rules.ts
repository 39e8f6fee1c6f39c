/** The permission rules that let an agent record and search without asking. */

import { asObject, asStrings } from "../../support/json.ts";
import { parseObject } from "../../support/jsonc.ts";
import { pushItem, removeValue } from "./json_edit.ts";

const PATH = ["permissions", "allow"];

export function allowRules(hardwon: string): string[] {
  return ["add", "recall", "show"].map((name) => `Bash(${hardwon} ${name}:*)`);
}

function listIn(text: string): unknown[] {
  const { allow } = asObject(parseObject(text, true).permissions);
  return Array.isArray(allow) ? allow : [];
}

/** The rules that one text has and the other lacks. */
export function rulesAdded(from: string, to: string): string[] {
  const before = listIn(from);
  return asStrings(listIn(to)).filter((rule) => !before.includes(rule));
}

export function withAllowRules(text: string, rules: string[]): string {
  return rules.filter((rule) => !listIn(text).includes(rule)).reduce(
    (edited, rule) => pushItem(edited, PATH, rule),
    text,
  );
}

/** Removes the rules, and what that empties unless the `original` text had it. */
export function withoutAllowRules(text: string, rules: string[], original: string): string {
  const hadBefore = parseObject(original, true).permissions;
  return rules.reduce((edited, rule) => {
    const list = listIn(edited);
    if (!list.includes(rule)) return edited;
    if (list.length > 1 || asObject(hadBefore).allow) {
      return removeValue(edited, [...PATH, list.indexOf(rule)]);
    }
    const isAlone = Object.keys(asObject(parseObject(edited, true).permissions)).length === 1;
    return removeValue(edited, isAlone && !hadBefore ? PATH.slice(0, 1) : PATH);
  }, text);
}
