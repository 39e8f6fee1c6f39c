function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Words that are only grammar, and are neither indexed nor searched. */
export const STOP_WORDS = wordSet(`
  a about above after again against all also am an and any are aren as at be because been before
  being below between both but by can cannot could couldn d did didn do does doesn doing don during
  each etc for from further had hadn has hasn have haven having he her here hers him his how i if in
  into is isn it its itself just ll m may me might more most must my no nor not of on once only or
  other our ours own re s same shall she should shouldn so some such t than that the their theirs them
  then there these they this those through to too until upon us ve very via was wasn we were weren
  what when where whether which while who whom why will with won would wouldn you your yours`);

/**
 * What people say to an agent in any project. These count in ranking, but are weak evidence that a
 * lesson is about the same thing as a prompt.
 */
export const EVERYDAY_WORDS = wordSet(`
  actually add ahead already although always another answer anything anyway approach around ask away
  back bad began begin best better big bit break brief bug call came change check clean cleaner
  clear clearer code come comment commit concern continue correct create current day delete detail
  diff different done double down earlier easy else end enough even ever every everything exactly
  example explain fail far fast feel few file final finally find fine finish first fix forget found
  function gave get give go gone good got great guess handle happen happy head hello help hey hi hmm
  hold hope idea implement instead investigate issue item keep know last later latest leave left
  less let like line list little long look lot made make many matter maybe mean merge message mind
  minute mistake moment morning move much myself need never new next nice night nothing now off ok
  okay old one open option out output over part perfect pick place plan please point possible
  previous probably problem proceed pull push put question quick quite rather read ready really
  reason redo remember remind remove rename request rest retry revert right run said say second see
  seem send sent ship short shorter show simple simpler skip small someone something soon sorry
  sound start status step still stop stuff suggest summarize summary sure take taken talk task tell
  test thank thanks thing think though thought three time today told tomorrow took touch try turn
  two understand undo up update use variable version wait want way week well went whatever whole
  wonder word work worry write written wrong wrote yeah yes yesterday yet`);

/** What the output of any failed command says. */
export const FAILURE_WORDS = wordSet(`
  abort aborted bin cd command debug directory echo err errno error errors exception exist exit
  exited expected fail failed failing fails failure fatal found got home info invalid lib log ms
  occurred pass passed received recent result src stack stderr stdout tmp trace traceback unable
  unexpected unknown usr warn warning`);

/** Words that give a branch's kind, such as "feature", and not its subject. */
export const BRANCH_WORDS = wordSet(`
  agent branch bugfix chore claude codex docs feat feature features hotfix refactor release worktree`);

/** Spares most prompts the loading of other languages' words. */
export function isPlainlyEnglish(text: string): boolean {
  return /\b(?:the|and|that|this|with|why|what|how|please)\b/i.test(text) &&
    !/[\u0400-\u1fff\u3040-\ud7af]/.test(text);
}
