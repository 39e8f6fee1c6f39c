/** Which prompts are remarks, and the word pairs by which a repeat is recognised. */

import { termWeight } from "../search/rank/evidence.ts";
import { EVERYDAY_WORDS } from "../search/text/common_words.ts";
import { isAmong, type Token, tokenize } from "../search/text/terms.ts";
import { typedText } from "../search/text/typed_text.ts";
import { oneLine } from "../support/text.ts";

/** A longer text is a task, and no remark. */
const MAX_REMARK_LENGTH = 200;

/** A command, or what a client or a hook put there. */
const NOT_TYPED =
  /^(?:[/!<[{#]|Caveat:|Stop hook|hardwon\b|Continue from where you left off|Tool loaded)/i;
const ATTACHMENT = /\[(?:Image|Pasted text)[^\]]*\]/g;
/** Addresses, folders, numbers and ids differ each time, and may be secret. */
const PARTICULARS = /[!-~]*(?::\/\/|\d)[!-~]*|(?<!\S)@\S+|(?<!\S)[~./]\S*\/\S*/g;
/** An agent's or a command's own message, with text after its tag. */
const OF_CLIENT = /^\s*<(?:task-notification|teammate-message|local-command|bash-|command-)/;
/** People leave the question mark out, so the opening words count too. */
const QUESTION =
  /^(?:\W*\w+[,:.!]+ |(?:so|and|but|ok|okay) )?(?:why|what|where|which|who|how|is|are|was|were|has|does|did|(?:do|have) (?:we|you|i))\b|^¿|^(?:为什么|為什麼|为啥|なぜ|왜)|[?？؟吗][\s!！)）]*$/i;
/** An instruction in the form of a question. */
const POLITE_REQUEST = /(?:^|[,.!?] )(?:\w+,? )?(?:can|could|would|will) (?:you|we)\b/i;

function isQuestion(text: string): boolean {
  return QUESTION.test(text) && !POLITE_REQUEST.test(text);
}

/** How people tell an agent to go on. English has more in its everyday words. */
const GO_AHEAD = new RegExp(
  "(?<![a-zà-ÿа-я])(?:lgtm|yep|yup|nope|cool|awesome|agreed?|approved?|confirm(?:ed)?|resume|carry|makes sense|going|absolutely|definitely|excellent|alright|pls|" +
    "ja|weiter|mach(?:en)?|bitte|danke|gut|passt|genau|oui|vas-y|allez-y|continuez?|merci|d'accord|parfait|s[ií]|sim|vale|adelante|sigue|contin[uú]ar?|" +
    "gracias|dale|perfecto|por favor|pode|obrigad[oa]|vai|avanti|procedi|grazie|bene|да|давай|продолжай|дальше|хорошо|спасибо)(?![a-zà-ÿа-я])|" +
    "继续|繼續|好的|可以|是的|谢谢|没问题|はい|続けて|進めて|お願いします|ください|ありがとう|계속|진행|좋아|해 ?주세요|해 ?줘",
  "gi",
);

/** The text as the person typed it, or undefined where it is no remark. */
export function remarkIn(prompt: string): string | undefined {
  const text = typedText(prompt).replace(ATTACHMENT, " ").trim();
  return text.length <= MAX_REMARK_LENGTH && text !== "" && !NOT_TYPED.test(text) &&
      !OF_CLIENT.test(prompt) && !isQuestion(text)
    ? oneLine(text)
    : undefined;
}

export function wordsOfRemark(remark: string): Token[] {
  return tokenize(remark.replace(PARTICULARS, " ").replace(GO_AHEAD, " ok ")).filter((
    { kind, word },
  ) => kind !== "identifier" && word !== "ok");
}

export function isEveryday(token: Token): boolean {
  return isAmong(token, EVERYDAY_WORDS);
}

/** Each two neighbouring words, unless both are everyday ones or grammar. */
export function pairsOfRemark(remark: string, grammar = new Set<string>()): string[] {
  const words = wordsOfRemark(remark);
  const saysLittle = (token: Token): boolean => isEveryday(token) || grammar.has(token.term);
  return [
    ...new Set(words.flatMap((second, at) => {
      const first = words[at - 1];
      return first && !(saysLittle(first) && saysLittle(second))
        ? `${first.term} ${second.term}`
        : [];
    })),
  ];
}

/** The two words of a remark that make one of its pairs, as they were written. */
export function wordsOfPair(remark: string, isPair: (pair: string) => boolean): string {
  const words = wordsOfRemark(remark);
  const at = words.findIndex(({ term }, at) => isPair(`${term} ${words[at + 1]?.term}`));
  return words.slice(at, at < 0 ? 0 : at + 2).map(({ written }) => written).join(" ");
}

const COMMON_BELOW = 0.45;

/** Both of its words are common in any software project. */
export function isCommonplace(pair: string): boolean {
  return pair.split(" ").every((term) => termWeight(term) < COMMON_BELOW);
}
