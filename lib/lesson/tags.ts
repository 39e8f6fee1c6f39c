/** Each tag, then after a colon any other spellings. A plural counts too. */
const KEYWORDS = `
  api architecture async auth:authentication,authorization,oauth aws bug cache:caching,cached ci
  cli concurrency config:configuration constraint convention crash cron css database:db
  deploy:deployment,deployed deprecated:deprecation dns docker:dockerfile endpoint env error git
  go:golang gotcha graphql java javascript jwt kubernetes:k8s layout middleware
  migration:migrate,migrated mysql networking nextjs:next.js npm pagination performance
  postgres:postgresql python queue rate-limit:rate-limiting react redis retry:retries rollback
  route:routing rust schema security sql sqlite ssh swift swiftui test:testing timeout tls
  tradeoff:trade-off typescript ui validation webhook workaround worker`;

const TAG_OF_WORD = new Map(
  KEYWORDS.trim().split(/\s+/).flatMap((entry) => {
    const [tag = "", ...spellings] = entry.split(/[:,]/);
    return [tag, ...spellings].map((word): [string, string] => [word, tag]);
  }),
);

/** In lower case, or opening a sentence, these are ordinary English. */
const ONLY_AS_NAMES: Record<string, RegExp> = {
  go:
    /[\w,] Go\b|\bGo (?:\d|module|test|build)|\bgo(?:lang|\.mod| (?:build|test|mod|vet))\b|\bGolang/,
  rest: /\bREST\b/,
};

export function isTagWord(word: string): boolean {
  return TAG_OF_WORD.has(word) && !Object.hasOwn(ONLY_AS_NAMES, word);
}

/** The lesson's type, then a tag for each whole keyword in its content. */
export function tagsFor(type: string, content: string): string[] {
  const words = (content.toLowerCase().match(/[\p{sc=Latin}\d]+(?:[.-][\p{sc=Latin}\d]+)*/gu) ?? [])
    .flatMap((compound) => [compound, ...compound.split(/[.-]/)]);
  const keywords = words.flatMap((word) => [word, word.replace(/s$/, "")]).filter(isTagWord);
  const names = Object.entries(ONLY_AS_NAMES).filter(([, name]) => name.test(content));
  const tags = keywords.map((word) => TAG_OF_WORD.get(word) ?? word);
  return [...new Set([type, ...tags, ...names.map(([tag]) => tag)])];
}
