/** Tags in which an app passes on what the person typed. */
const HOLDS_TYPED_TEXT =
  /^(?:user[-_]?(?:query|request|prompt|message|input)?|query|request|prompt|task|command-args)$/i;
const OPENING_TAG = /<([a-z][\w-]{0,40})(?: [^<>]{0,500})?>/gi;
const MAX_TAGS = 50;

/**
 * A prompt without the notes that an editor or an app put around it. Such a note opens the prompt,
 * or has a tag of several words, unlike the markup that a person pastes.
 */
export function typedText(prompt: string): string {
  let typed = "";
  let position = 0;
  for (const { 0: opening, 1: name = "", index } of prompt.matchAll(OPENING_TAG).take(MAX_TAGS)) {
    const end = index < position ? -1 : prompt.indexOf(`</${name}>`, index);
    const before = typed + prompt.slice(position, index);
    if (end < 0 || (before.trim() !== "" && !/[-_]/.test(name))) continue;
    typed = before +
      (HOLDS_TYPED_TEXT.test(name) ? `${prompt.slice(index + opening.length, end)}\n` : "\n");
    position = end + `</${name}>`.length;
  }
  return typed + prompt.slice(position);
}
