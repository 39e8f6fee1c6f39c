import { lesson } from "../support/sandbox.ts";

/** Seeded, so that every run measures the same text. */
function randomNumbers(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

const SYLLABLES = "ba ce di fo gu ha ke li mo nu pa re si to vu wa xe zi lon ter".split(" ");
const VOCABULARY = 50_000;

/** A made-up word. Its frequency falls with its rank, as in real text. */
function word(random) {
  const rank = Math.floor(VOCABULARY ** random()) + SYLLABLES.length;
  return [...rank.toString(SYLLABLES.length)].map((digit) => SYLLABLES[parseInt(digit, 36)]).join(
    "",
  );
}

/** Lessons of 15 to 60 words, of which one in five names a file. */
export function madeUpLessons(count, seed = 1) {
  const random = randomNumbers(seed);
  return Array.from({ length: count }, (_, at) => {
    const words = Array.from({ length: 15 + Math.floor(46 * random()) }, () => word(random));
    const content = `${words.join(" ")}${at % 5 ? "" : ` in src/${word(random)}.ts`}`;
    const key = `learned-${content.slice(0, 60).replaceAll(" ", "-")}`;
    return lesson({ key, content, tags: ["learned"], bead: `shop-${at >> 2}` }, 1_700_000_000 + at);
  });
}

/** Ten words of a lesson, among others that the store does not have. */
export function promptAbout({ content }) {
  return `Please look at why ${content.split(" ").slice(0, 10).join(" ")} is broken in production`;
}
