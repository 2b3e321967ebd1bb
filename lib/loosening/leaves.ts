/** A scalar, the keys that lead to it, and the objects that it lies in. Lists add no key. */
export interface Leaf {
  keys: string[];
  value: string;
  holders: Record<string, unknown>[];
}

export function leavesOf(data: unknown, keys: string[] = [], around: readonly unknown[] = []): Leaf[] {
  // A YAML anchor can hold itself.
  if (data === null || data === undefined || around.includes(data)) return [];
  if (typeof data !== "object") {
    return [{ keys, value: String(data), holders: around.filter((each) => !Array.isArray(each)) as Leaf["holders"] }];
  }
  const inside = [...around, data];
  return Object.entries(data).flatMap(([key, value]) =>
    leavesOf(value, Array.isArray(data) ? keys : [...keys, key], inside)
  );
}
