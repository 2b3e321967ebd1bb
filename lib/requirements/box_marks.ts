// The mark in a task's box, on its line of the document.

/** In a list, a heading or a table's cell. `x[0]` and `[a](url)` are none. */
const BOX = /(?<=(?:^|[\s\u200b\u2060|>*_:•●◦○])\\?\[)[^\]\n\dA-WYZ]{0,2}?(?=\\?\](?![(:[]))|[☐☑☒⬜]/u;

function withMark(line: string, inBrackets: string, symbol: string): string {
  return line.replace(BOX, (mark) => /[☐☑☒⬜]/.test(mark) ? symbol : inBrackets);
}

/** The line with its first box ticked. */
export function withTick(line: string, mark: "x" | "X" = "x"): string {
  return withMark(line, mark, "☑");
}

/** The line with its first box empty, so that two lines which differ only in that mark come out the same. */
export function withoutTick(line: string): string {
  return withMark(line, " ", "☐");
}
