// @ts-types="@types/damerau-levenshtein"
import distance from "damerau-levenshtein";

/** Edits between two words, where swapping two neighbouring letters is one edit. */
export function editDistance(a: string, b: string): number {
  return distance(a, b).steps;
}

/** The name that a mistyped one was probably meant to be. */
export function nearest(typed: string, names: string[]): string | undefined {
  const distance = (name: string): number =>
    name.startsWith(typed) || name.endsWith(`-${typed}`) || typed.startsWith(`${name}-`)
      ? 1
      : editDistance(typed.slice(0, 20), name);
  return names.filter((name) => distance(name) <= (name.length > 7 ? 3 : 2)).sort((a, b) =>
    distance(a) - distance(b)
  )[0];
}
