/** `1 item`, `2 items`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** `a, b, c and 4 more`. */
export function listSome(names: readonly string[], most = 5): string {
  const shown = names.slice(0, most).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** One line of at most `most` characters. */
export function shorten(text: string, most = 100): string {
  const line = collapseSpace(text);
  return line.length <= most ? line : `${[...line.slice(0, most * 2)].slice(0, most - 1).join("")}…`;
}

/** The last lines of a command's output, short enough to show. */
export function tail(output: string, lines = 15): string {
  return stripEscapes(output.slice(-8000)).trimEnd().split(/\r?\n/).slice(-lines)
    .map((line) => line.length > 300 ? `${line.slice(0, 300)}…` : line).join("\n");
}

/** Sets a program's output or a piece of code off from lc's own words. */
export function quoteLines(text: string): string {
  return text.replace(/^/gm, "    | ");
}

/** Removes the colour and cursor codes of a program that thought it had a terminal. */
export function stripEscapes(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.replace(/\x1b\[[0-?]*[ -/]*[@-~]/g, "");
}

/** Spells out the characters that a terminal or viewer would obey instead of showing. */
export function printable(text: string): string {
  return text.replace(/\r\n/g, "\n").replace(
    // deno-lint-ignore no-control-regex
    /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The source of a regular expression that matches just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
}
