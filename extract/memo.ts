const MOST_KEPT = 500;

/** A pure function of a text that keeps its latest answers: one rule after another asks about the same words. */
export function memoised<T>(work: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (!known.has(text)) {
      if (known.size === MOST_KEPT) known.clear();
      known.set(text, work(text));
    }
    return known.get(text)!;
  };
}
