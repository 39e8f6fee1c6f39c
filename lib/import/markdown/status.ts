/** Whether a record says that it holds. */
import { asString } from "../../support/json.ts";
import { type Block, type Document, type Section, sectionLike, textOfBlocks } from "./document.ts";
import { DAY, wordCount } from "./passages.ts";

const STATUS =
  /^(?:status|state|statut|estado|stato|zustand|état|situação|stan|stav|durum|tila|статус|состояние|状态|狀態|状態|ステータス|상태)$/i;
const ACCEPTED =
  /^(?:accepted|approved|adopted|active|implemented|decided|final|done|akzeptiert|angenommen|beschlossen|accepté|adopté|aceptad[oa]|aceit[oa]|aprovad[oa]|aprobad[oa]|accettat[oa]|approvat[oa]|geaccepteerd|zaakceptowan|принят|已?(?:接受|采纳|採納|通过)|承認|採用|採択|승인|채택)/i;
const NO_LONGER_HOLDS =
  /^(?:proposed|draft|rejected|deprecated|super[sc]eded|on hold|withdrawn|obsolete|archived|retired|inactive|wont_fix)|super[sc]eded by/i;

function bare(text: string): string {
  return text.replace(/[*_`]/g, (mark) => mark === "_" ? mark : "").replace(
    /^[^\p{L}]+|[\s:：]+$/gu,
    "",
  );
}

function cellsOf({ text }: Block): string[] {
  return text.replace(/^\s*\||\|\s*$/g, "").split("|").map(bare);
}

/** The value beside a name: in `Name: value`, in a table's row, or below it in a table's head. */
export function fieldIn({ blocks }: Section, name: RegExp): string | undefined {
  const pairs = blocks.flatMap((block) => {
    if (block.type !== "table") {
      return block.text.split("\n").map((line) =>
        line.split(/[:：](.*)/).map((part, at) => at === 0 ? bare(part) : part)
      );
    }
    const rows = block.children.map(cellsOf);
    const columns = rows.length === 2
      ? rows[0]?.map((head, at) => [head, rows[1]?.[at] ?? ""]) ?? []
      : [];
    return [...columns, ...rows];
  });
  return pairs.find(([label = "", value]) => name.test(label) && value)?.[1]?.replace(
    /^[\s*]+/,
    "",
  );
}

export function statusOf({ fields, body }: Document): string | undefined {
  const inFields = Object.entries(fields).find(([name]) => STATUS.test(name))?.[1];
  const section = sectionLike(body, STATUS);
  // In any language, a record's first section is its status where it holds just a word or two.
  const [first] = body.children;
  const short = first && first.blocks.length === 1 && wordCount(textOfBlocks(first.blocks)) <= 2 &&
      !DAY.test(textOfBlocks(first.blocks))
    ? first
    : undefined;
  const status = asString(inFields) ||
    (fieldIn(body, STATUS) ?? textOfBlocks((section ?? short)?.blocks ?? []));
  return bare(status) || undefined;
}

export function isWithdrawn(status: string): boolean {
  return NO_LONGER_HOLDS.test(bare(status));
}

export function isAccepted(status: string): boolean {
  return ACCEPTED.test(status) && !isWithdrawn(status);
}
