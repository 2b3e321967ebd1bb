// CommonMark takes only a space or a tab for a space, but text that was pasted from a web page, a chat or a word
// processor has others that look the same. Read by the letter, a task written with one would join the line above it.

const NO_BREAK_OR_SIZED = /[\u00a0\u2000-\u200a\u202f\u205f]/g;
const INVISIBLE = /[\u200b\u2060\ufeff]/g;
const IDEOGRAPHIC = /\u3000/g;
const UNUSUAL = new RegExp([NO_BREAK_OR_SIZED, INVISIBLE, IDEOGRAPHIC].map(({ source }) => source).join("|"));

const GAP = "[\\s\\u200b\\u2060]*";
/** The list, quote and heading markers that open a line, with the spaces around them; or all of a blank line. */
const MARKERS = new RegExp(
  `^(?:${GAP}(?:>|(?:[-*+]|\\d{1,9}[.)]|#{1,6})(?=${INVISIBLE.source}*\\s))){1,200}${GAP}|^${GAP}$`,
);
/** Word pads a marker with many no-break spaces. As many plain ones would make the entry a code block. */
const PADDING = /(?<=[^\s>])[ \t]*[^\S \t]\s*/g;

/**
 * A line as if it had been typed with plain spaces. Ideographic and invisible ones change only around its markers:
 * elsewhere they indent a Chinese paragraph, or are part of a claim whose id has to stay the same.
 */
export function withPlainSpaces(line: string): string {
  if (!UNUSUAL.test(line)) return line;
  return line
    .replace(MARKERS, (markers) => markers.replace(INVISIBLE, "").replace(PADDING, " ").replace(IDEOGRAPHIC, "  "))
    .replace(NO_BREAK_OR_SIZED, " ");
}

/** A line with the tabs among its markers as the spaces that they stand for. */
export function expandLeadingTabs(line: string): string {
  if (!line.includes("\t")) return line;
  return line.replace(
    /^[\t >*+\-\d.)#]+/,
    (lead) => lead.split("\t").reduce((done, piece) => done + " ".repeat(4 - done.length % 4) + piece),
  );
}
