/** What `these` hold beyond `those`, where each of `those` cancels one with the same key. */
export function surplus<T>(these: readonly T[], those: readonly T[], keyOf: (each: T) => string): T[] {
  const cancelling = Map.groupBy(those, keyOf);
  return these.filter((each) => cancelling.get(keyOf(each))?.pop() === undefined);
}
