import stringWidth from "npm:string-width@9.0.0";
import { pathOf, type Requirement, type UnreadText } from "../extract/requirement.ts";
import { printable } from "../lib/words.ts";

const NARROWEST_CLAIM = 30;

const pad = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - stringWidth(text)));

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && stringWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Requirements for a person to read: a table a file, with whole claims wrapped to the terminal. */
export function requirementTable(requirements: Requirement[], columns: number): string {
  const byFile = Map.groupBy(requirements, pathOf);
  return [...byFile].map(([path, rows]) => {
    const table = [
      ["LINE", "ID", "KIND", "CLAIM"],
      ...rows.map(({ src, id, kind, claim, confidence, doc_says_done, removed }) => {
        const marks = `${doc_says_done ? "[x] " : ""}${removed ? "[removed] " : ""}`;
        return [src.slice(path.length + 1), id, confidence === "low" ? `${kind}?` : kind, marks + claim].map(printable);
      }),
    ];
    const widths = [0, 1, 2].map((at) => table.reduce((most, row) => Math.max(most, stringWidth(row[at]!)), 0) + 2);
    const indent = widths.reduce((sum, width) => sum + width);
    const lines = table.map((row) =>
      widths.map((width, at) => pad(row[at]!, width)).join("") +
      wrap(row[3]!, Math.max(columns - indent, NARROWEST_CLAIM)).join(`\n${" ".repeat(indent)}`)
    );
    return [path, ...lines].join("\n");
  }).join("\n\n");
}

/** Unread passages for a person to read: each under its place, as the document has it. */
export function unreadListing(unread: UnreadText[]): string {
  return unread.map(({ src, end, section, text = "" }) => {
    const place = src.endsWith(`:${end}`) ? src : `${src}-${end}`;
    return `${`${place}  ${section}`.trimEnd()}\n${text.replace(/^(?=.)/gm, "  ")}`;
  }).join("\n\n");
}
