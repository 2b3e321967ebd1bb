const ATOM =
  /\\x[\da-f]{2}|\\u[\da-f]{4}|\\[^]|\[(?:\\[^]|[^\]\\])*\]|\((?:\?(?:<?[=!]|<\w+>|P<\w+>|i(?=\))|:))?|\{\d+(?:,\d*)?\}\??|[*+?]\??|[^]/gi;
const CANDIDATES = [..."a1 A_-./:=@x0"].concat(
  Array.from({ length: 95 }, (_, code) => String.fromCharCode(code + 32)),
  "\t",
);
const MOST_REPEATS = 200;

function characterFor(atom: string): string {
  if (/^(?:[$^]|\\[bB])$/.test(atom)) return "";
  if (atom.length === 1 && atom !== ".") return atom;
  const allowed = new RegExp(`^${atom}$`);
  return [...CANDIDATES, ...atom].find((character) => allowed.test(character)) ?? "";
}

/**
 * A text for each top-level alternative of a valid regex, which that alternative probably matches.
 * Lookarounds and backreferences are passed over, so the caller has to try the result.
 */
export function samplesOf(regex: string): string[] {
  const groups = [{ opener: "", alternatives: [[]] as string[][] }];
  for (const [atom] of regex.matchAll(ATOM)) {
    const { opener, alternatives } = groups.at(-1)!;
    const parts = alternatives.at(-1)!;
    if (atom === "|") alternatives.push([]);
    else if (atom[0] === "(") groups.push({ opener: atom, alternatives: [[]] });
    else if (atom === ")") {
      groups.pop();
      groups.at(-1)!.alternatives.at(-1)!.push(/[=!]$/.test(opener) ? "" : alternatives[0]!.join(""));
    } else if (/^(?:[*+?]|\{\d)/.test(atom)) {
      const times = atom[0] === "{" ? Math.min(parseInt(atom.slice(1)), MOST_REPEATS) : 1;
      parts.push((parts.pop() ?? "").slice(0, MOST_REPEATS).repeat(times));
    } else parts.push(characterFor(atom));
  }
  return groups[0]!.alternatives.map((parts) => parts.join(""));
}
