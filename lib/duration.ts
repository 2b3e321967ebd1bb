const UNIT_SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86400 };
const PART = /(\d{1,9}(?:\.\d{1,9})?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|$) ?/gy;

/** The seconds in `90s`, `45m` or `1h30m`; a bare number is seconds. Undefined for anything else. */
export function parseDuration(text: string): number | undefined {
  const plain = text.trim().toLowerCase();
  const parts = [...plain.matchAll(PART)];
  const whole = parts.length > 0 && parts.map(([part]) => part).join("") === plain;
  // Whether `1h30` ends in minutes or seconds is anyone's guess.
  if (!whole || (parts.length > 1 && !parts.at(-1)![2])) return undefined;
  return parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_SECONDS[unit![0] ?? "s"]!, 0);
}

/** `42s`, `3m05s`, `2h10m`. */
export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  const pair = (amount: number, large: string, small: string): string =>
    `${Math.floor(amount / 60)}${large}${String(amount % 60).padStart(2, "0")}${small}`;
  return whole < 60 ? `${whole}s` : whole < 3600 ? pair(whole, "m", "s") : pair(Math.floor(whole / 60), "h", "m");
}
