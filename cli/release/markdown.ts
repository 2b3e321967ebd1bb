// The pieces of a generated page.
import { escapeMarkdown as text } from "../../lib/report/escape.ts";

const NOTICE = "<!-- Written by `deno task docs`. Change the source, not this page. -->";

export const page = (blocks: string[]): string => `${[NOTICE, ...blocks].join("\n\n")}\n`;
export const code = (cell: string): string => `\`${cell.replaceAll("|", "\\|")}\``;

/** Help text for a table cell, where its backticks still mark code. */
export function prose(cell: string): string {
  return cell.replace(
    /`([^`]+)`|(\s*)([^`]*[^`\s])/g,
    (_, span, space, words) => span ? code(span) : space + text(words),
  );
}

export function table(columns: string[], rows: string[][]): string[] {
  if (rows.length === 0) return [];
  return [[columns, columns.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")];
}
