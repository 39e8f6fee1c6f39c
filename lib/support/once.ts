/** A function that computes its value at the first call, and keeps it. */
export function once<T>(compute: () => T): () => T {
  let known: [T] | undefined;
  return () => (known ??= [compute()])[0];
}
