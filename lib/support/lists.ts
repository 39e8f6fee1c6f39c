export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The first item with each key, in their order. */
export function distinctBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...Map.groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
}
