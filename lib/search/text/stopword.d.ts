/** The stop words of each language, by its ISO 639-3 code. */
declare const lists: Record<string, string[]>;
export default lists;
