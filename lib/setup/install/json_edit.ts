/**
 * Edits JSON text in place. jsonc-parser finds the spots, but its own edits would reformat the
 * text around them. Here, removing what was appended gives back the same bytes.
 */

import { findNodeAtLocation, type JSONPath, type Node, parseTree } from "jsonc-parser";
import { blankBom } from "../../support/jsonc.ts";

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(blankBom(text), [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function splice(text: string, start: number, end: number, insert = ""): string {
  return text.slice(0, start) + insert + text.slice(end);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}

/** Adds a last member to an object, or with no key a last item to an array, in the file's style. */
function append(text: string, parent: Node, key: string | undefined, value: unknown): string {
  const last = parent.children?.at(-1);
  const isInline = last !== undefined && !text.slice(parent.offset, last.offset).includes("\n");
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const outer = indentAt(text, parent.offset);
  const indent = last ? indentAt(text, last.offset) : outer + step;
  const member = (key === undefined ? "" : `${JSON.stringify(key)}: `) +
    JSON.stringify(value, null, isInline ? "" : step).replaceAll("\n", lineEnd + indent);
  if (last) {
    return splice(text, endOf(last), endOf(last), `,${isInline ? " " : lineEnd + indent}${member}`);
  }
  const inside = text.slice(parent.offset + 1, endOf(parent) - 1);
  const closing = inside.includes("\n") ? "" : lineEnd + outer;
  return splice(text, parent.offset + 1, parent.offset + 1, lineEnd + indent + member + closing);
}

/** Sets the value at a path of keys, creating the objects on the way. */
export function setValue(text: string, path: string[], value: unknown): string {
  const node = nodeAt(text, path);
  if (node) return splice(text, node.offset, endOf(node), JSON.stringify(value));
  const key = path.at(-1);
  const above = path.slice(0, -1);
  if (key === undefined) {
    const gap = blankBom(text).trim() === "" || text.endsWith("\n") ? "" : "\n";
    return `${text}${gap}${JSON.stringify(value, null, 2)}\n`;
  }
  const parent = nodeAt(text, above);
  if (!parent) return setValue(text, above, { [key]: value });
  if (parent.type !== "object") throw new Error(`"${above.join(".")}" is not an object`);
  return append(text, parent, key, value);
}

/** Appends to the array at a path of keys, creating it where needed. */
export function pushItem(text: string, path: string[], item: unknown): string {
  const array = nodeAt(text, path);
  if (!array) return setValue(text, path, [item]);
  if (array.type !== "array") throw new Error(`"${path.join(".")}" is not a list`);
  return append(text, array, undefined, item);
}

/** Removes a member or an item, with its comma. */
export function removeValue(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node || !siblings) return text;
  const before = siblings[siblings.indexOf(node) - 1];
  const after = siblings[siblings.indexOf(node) + 1];
  // Comments between the members stay.
  const withoutComma = (gap: string): string => gap.replace(/^(\s*),|,(\s*)$/, "$1$2");
  const keep = (gap: string): string => gap.includes("/") ? withoutComma(gap) : "";
  if (before) {
    return splice(text, endOf(before), endOf(node), keep(text.slice(endOf(before), node.offset)));
  }
  if (after) {
    return splice(text, node.offset, after.offset, keep(text.slice(endOf(node), after.offset)));
  }
  const start = (node.parent?.offset ?? 0) + 1;
  const end = endOf(node.parent ?? node) - 1;
  return splice(
    text,
    start,
    end,
    keep(text.slice(start, node.offset) + text.slice(endOf(node), end)),
  );
}
