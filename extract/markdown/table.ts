/** The cells of a table row. A pipe that is escaped, or inside a code span, divides nothing. */
export function cellsOf(row: string): string[] {
  const cells = [""];
  for (const piece of row.trim().replace(/^\|/, "").match(/\\.?|`[^`]*`|[^\\`|]+|[`|]/gs) ?? []) {
    if (piece === "|") cells.push("");
    else cells[cells.length - 1] += piece;
  }
  if (cells.at(-1) === "") cells.pop();
  return cells.map((cell) => cell.trim());
}

/** Whether a line is the `|---|:-:|` under a table's header. */
export function isDelimiterRow(line: string): boolean {
  return /^[|:\s-]+$/.test(line) && line.includes("|") &&
    cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));
}
