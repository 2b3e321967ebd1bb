/** A scalar, the keys that lead to it, and the objects that it lies in. Lists add no key. */
export interface Leaf {
  keys: string[];
  value: string;
  holders: Record<string, unknown>[];
}

export function leavesOf(data: unknown, keys: string[] = [], holders: Leaf["holders"] = []): Leaf[] {
  if (Array.isArray(data)) return data.flatMap((item) => leavesOf(item, keys, holders));
  if (data === null || data === undefined) return [];
  if (typeof data !== "object") return [{ keys, value: String(data), holders }];
  const holder = data as Record<string, unknown>;
  // A YAML anchor can hold itself.
  if (holders.includes(holder)) return [];
  return Object.entries(holder).flatMap(([key, value]) => leavesOf(value, [...keys, key], [...holders, holder]));
}
