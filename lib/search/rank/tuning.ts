/** The tuned numbers of search and recall. docs/quality.md has the data that they were set on. */

export const RANKING = {
  /** BM25's usual values: how soon repeats stop counting, and how much length does. */
  saturation: 1.2,
  lengthShare: 0.75,
  /** Two words in the query's order say more than the two apart. */
  pairBonus: 0.4,
  /** A lesson names its subject first. The bonus halves after about six words. */
  leadBonus: 0.8,
  leadCharacters: 40,
  /** A guess at a typo must lose to the word itself. */
  guessWeight: 0.9,
  /** A tag finds a lesson, but after every lesson that has the word. */
  tagWeight: 0.001,
  /** The bonuses reorder this many of BM25's best. */
  shortlist: 30,
  /** These bound the work for a long query. */
  maxTerms: 96,
  maxCorrected: 8,
  guessesPerWord: 2,
  /** From this length on, a word may have two slips. */
  twoEditsFrom: 8,
};

/** What a word says about the subject, against 1 for one that is particular to a project. */
export const WEIGHTS = {
  /** What people say to any agent keeps this share of its weight. */
  everyday: 0.3,
  /** A letter, a small number, or grammar in another language. */
  trivial: 0.1,
  /** A word of a script without spaces gives about two pairs. */
  characterPair: 0.5,
  guess: 0.5,
  /** In a small store every word is rare or common by chance, so it counts as this much larger. */
  smoothing: 20,
  /** A code in more lessons than this, or than this share, is a topic and no fingerprint. */
  rareCodeLessons: 5,
  rareCodeShare: 0.01,
};

export const PROMPT = {
  /** A long prompt says what it wants within this many characters of its start or end. */
  ends: 1500,
  considered: 12,
  /** What the shared words must be worth, however short the texts are. */
  leastEvidence: 0.8,
  /** Long texts share words by chance. The offsets keep very short ones from passing on little. */
  promptOffset: 3,
  promptPower: 0.5,
  lessonOffset: 5,
  lessonPower: 0.35,
  /** A match counts for more at the lesson's start, halving after this many words. */
  leadBonus: 0.5,
  leadWords: 6,
  /** A match counts this much more inside a phrase or an identifier that both texts have. */
  pairFactor: 1.25,
  /** A match counts this much more for a word that the lesson repeats. */
  repeatFactor: 1.2,
  /** A word that is rare in software, but in several lessons, is something that the project is about. */
  topicWeight: 0.8,
  topicLessons: 2,
  topicShare: 0.15,
  topicFactor: 1.5,
  /** The confidence that a lesson needs. Missing a MUST-CHECK costs more, so it needs this share. */
  bar: 0.225,
  mustCheckShare: 0.6,
  /** Once one lesson is sure, the prompt is on topic. Others need this share of the bar. */
  companionShare: 0.8,
  /** Such a companion also needs this share of the best lesson's rank score. */
  nearBest: 0.4,
};

/** What the words that a lesson shares with a line must weigh, and what share of the line that is. */
export interface Bar {
  least: number;
  share: number;
}

export const FAILURE = {
  considered: 24,
  /** The lesson has the whole line word for word, and the line is not trivial. */
  verbatim: { least: 0.4, share: 1 },
  verbatimWords: 3,
  /** A line of this many characters also matches letter for letter, however common its words. */
  exactCharacters: 30,
  /** The lesson has much of the line, in the line's own phrases. */
  phrases: { least: 1.8, share: 0.4 },
  /** The lesson words it differently, but names the failing program within its first words. */
  withProgram: { least: 0.6, share: 0.3 },
  programWithinWords: 8,
  /** The lesson words it differently, and does not name the program. */
  words: { least: 1.7, share: 0.55 },
  /** Either way, words other than the program's name must weigh this much, within about a sentence. */
  besidesProgram: 0.7,
  passageWords: 16,
  /** What a lesson about the very error scores at least, which is that of a whole quote. */
  aboutScore: 2,
  /** What a quote of part of an error must score. A whole one scores 2. */
  quoteScore: 1.5,
  /** A quote silences the lessons that only share words. */
  nearBest: 0.6,
};

export const FILE = {
  considered: 200,
  /** A bare file name is the subject only in about the first two sentences. */
  withinWords: 30,
  /** A file that every project has, such as `.env`, is the subject only in the first few words. */
  everydayWithinWords: 3,
  /** A lesson that lists more files than this is about none of the later ones. */
  manyFiles: 4,
};

export const WORK = {
  /** More titles than this cannot each get a slot. */
  maxTitles: 20,
  /** Hits below this share of the best are noise beside it. */
  nearBest: 0.3,
};
