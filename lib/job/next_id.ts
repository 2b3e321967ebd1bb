/** The lowest id of the form `D-7` that comes after all of that form in `taken`. */
export function nextId(prefix: string, taken: readonly unknown[]): string {
  const numbers = taken.map((id) => Number(new RegExp(`^${prefix}-(\\d{1,9})$`).exec(String(id))?.[1] ?? 0));
  return `${prefix}-${numbers.reduce((a, b) => Math.max(a, b), 0) + 1}`;
}
