// The one reader of inline Markdown: micromark's inline pass, as stretches of the text that it was given.
import { parse, preprocess } from "npm:micromark@4.0.3";
import { attention } from "npm:micromark-core-commonmark@2.0.4";
import type { Construct, Token } from "npm:micromark-util-types@2.0.3";

export type SpanType =
  /** A code span, backticks included. */
  | "code"
  /** An escape or a character reference, which stands for other characters. */
  | "encoded"
  /** What a reader never sees: emphasis marks, a link's brackets, a backslash that breaks the line. */
  | "mark"
  /** What a link points to: `(url "title")` or `[label]`. */
  | "target"
  | "autolink"
  | "html"
  /** A whole image. The spans of its description follow it. */
  | "image";

export interface Span {
  type: SpanType;
  start: number;
  end: number;
}

/** Whether `[label]` has a definition, and so is a link. The label is in capitals. */
export type IsDefined = (label: string) => boolean;

const TYPES: Partial<Record<Token["type"], SpanType>> = {
  codeText: "code",
  characterEscape: "encoded",
  characterReference: "encoded",
  emphasisSequence: "mark",
  labelImageMarker: "mark",
  labelMarker: "mark",
  hardBreakEscape: "mark",
  resource: "target",
  reference: "target",
  autolink: "autolink",
  htmlText: "html",
  image: "image",
};

/** The inline pass grows faster than its input, so a long text is cut, where it can be at a sentence's end. */
const PIECE = /[^]{1,2000}$|[^]{1,2000}[.!?]\s|[^]{1,2000}\s|[^]{1,2000}/g;

const OPENER = /[*_`<&\\[]/;
const CLOSERS = "*_`>;\\])";

/**
 * Emphasis marks, not paired off: a sentence is often cut out of a longer emphasis, which leaves one of the two
 * behind. So every run of `*` or `_` that could open or close one counts.
 */
const emphasisMarks: Construct = {
  tokenize: attention.tokenize,
  resolve(events) {
    for (const [, token] of events) token.type = token._open || token._close ? "emphasisSequence" : "data";
    return events;
  },
};

const parser = parse({ extensions: [{ text: { 42: emphasisMarks, 95: emphasisMarks } }] });

/** The inline markup of a text, in order. Only an image has other spans inside it. */
export function spansOf(text: string, isDefined: IsDefined = () => false): Span[] {
  parser.defined.includes = isDefined;
  const spans: Span[] = [];
  let covered = 0;
  // Plain words before the first mark and after the last bear on nothing, but for the one character next to it.
  const from = Math.max(text.search(OPENER) - 1, 0);
  let to = text.length;
  while (to > from && !CLOSERS.includes(text[to - 1]!)) to--;
  for (const { 0: piece, index: offset } of text.slice(from, to + 1).matchAll(PIECE)) {
    const index = from + offset;
    // micromark would skip a byte-order mark, and count from the character after it.
    const chunks = preprocess()(piece.replace(/^\ufeff/, " "), undefined, true);
    for (const [side, token] of parser.text().write(chunks)) {
      const type = side === "enter" && TYPES[token.type];
      const [start, end] = [index + token.start.offset, index + token.end.offset];
      if (!type || start < covered) continue;
      spans.push({ type, start, end });
      if (type !== "image") covered = end;
    }
  }
  return spans;
}
