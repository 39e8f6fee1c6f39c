// @ts-types="@types/damerau-levenshtein"
import distance from "damerau-levenshtein";

/** Edits between two words, where swapping two neighbouring letters is one edit. */
export function editDistance(a: string, b: string): number {
  return distance(a, b).steps;
}
