import defer * as yamlParser from "yaml";
import { asObject, type JsonObject } from "./json.ts";

const FRONT_MATTER = /^\s*---[ \t]*\r?\n(?=[\w#-]+.*:)([^]*?)\r?\n---[ \t]*(?:\r?\n|$)/;
/** Agents leave a colon in these unquoted, and Cursor a leading `*`. Neither is YAML. */
const UNQUOTED_FIELD =
  /^((?:description|title|name|globs|paths|applyTo|pattern): +)(?!["'>|[])(.*: .*|\*.*)$/gm;

/** A Markdown text's fields, with names in lower case and those under `metadata` among them. */
export function readFrontMatter(text: string): { fields: JsonObject; rest: string } {
  const [matter = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  const quoted = yaml.replace(/^( *- +)(\*.*?)\s*$/gm, '$1"$2"').replace(
    UNQUOTED_FIELD,
    (_, name: string, value: string) => name + JSON.stringify(value.trim()),
  );
  const fields = asObject(
    yamlParser.parseDocument(quoted, { logLevel: "silent", uniqueKeys: false }).toJS(),
  );
  const flat = Object.entries({ ...fields, ...asObject(fields.metadata) });
  return {
    fields: Object.fromEntries(flat.map(([name, value]) => [name.toLowerCase(), value])),
    rest: text.slice(matter.length),
  };
}
