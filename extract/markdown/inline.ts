// Views of inline Markdown: what is live, what a rule may read, what is code, and what a reader sees.
import { decodeString } from "npm:micromark-util-decode-string@2.0.1";
import { memoised } from "../memo.ts";
import { type InlineSpan, type IsDefined, spansOf } from "./spans.ts";

/** Among a tag's attributes, one that keeps the element from being shown. */
export const HIDING_ATTRIBUTE = /\shidden(?=[\s=>]|$)|display: ?none/;
const DEAD = new RegExp(
  [
    "<!--[^]*?(?:-->|$(?!\\n))",
    "~~(?=\\S)(?:[^~]|~(?!~))*~~",
    "<(?<tag>del|s|strike)(?:\\s[^<>]*)?>[^]*?(?:</\\k<tag>>|$(?!\\n))",
    `<(?<hidden>span|div|p)(?=\\s)[^<>]{0,200}?(?:${HIDING_ATTRIBUTE.source})[^]*?(?:</\\k<hidden>>|$(?!\\n))`,
    "^\\[(?!\\^)[^\\]\\n]{1,200}\\]:[ \\t]*\\S+(?:[ \\t]+[\"'(].*)?$",
  ].join("|"),
  "gmi",
);
/** `DEAD` is slow to compile, and most documents never need it. */
const MAY_BE_DEAD = /<[!dpsDPS]|~~|\]:/;
const BARE_URL = /https?:\/\/[^\s<>)¤]*[\w/]/g;
/** Any other tag, such as `<file>`, is more likely a placeholder that its author means to be read. */
const FORMATTING_TAG = /^<\/?(?:b|i|u|em|strong|span|mark|ins|kbd|code|a|br|p|li|td|summary)[\s/>]/;

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ").trim();
}

/** The text with spans replaced. One that `change` gives no text for stays, and so do those inside it. */
function rewritten(
  text: string,
  spans: InlineSpan[],
  change: (source: string, span: InlineSpan) => string | undefined,
): string {
  let [result, done] = ["", 0];
  for (const span of spans) {
    const other = span.start < done ? undefined : change(text.slice(span.start, span.end), span);
    if (other !== undefined) [result, done] = [result + text.slice(done, span.start) + other, span.end];
  }
  return result + text.slice(done);
}

const blot = (source: string): string => "¤".repeat(source.length);
const lineEndsOf = (source: string): string => source.replace(/.+/g, "");
const isEscape = (source: string): boolean => source[0] === "\\" && source.length === 2;

/** The text less comments, strikethrough and link definitions. Line ends stay, so that lines still count. */
export function liveText(text: string): string {
  if (!MAY_BE_DEAD.test(text) || text.search(DEAD) < 0) return text;
  const markup = /[`\\]/.test(text)
    ? rewritten(
      text,
      spansOf(text),
      (source, { type }) => type === "code" || isEscape(source) ? blot(source) : undefined,
    )
    : text;
  const dead = [...markup.matchAll(DEAD)].map(({ 0: match, index }): InlineSpan => ({
    type: "html",
    start: index,
    end: index + match.length,
  }));
  return rewritten(text, dead, lineEndsOf);
}

/** The text at the same length, with code, addresses and tags blotted out, so that no rule reads them. */
export const masked: (text: string) => string = memoised((text) => {
  if (!/[`<\\]|\]\(|:\/\//.test(text)) return text;
  // Emphasis hides nothing, and without it more texts have the same skeleton.
  const spans = spansOf(text.replace(/(?<!\\)[*_]/g, "a"));
  return rewritten(
    text,
    spans,
    (source, { type }) =>
      type === "mark" || type === "image" || type === "encoded" && !isEscape(source) ? undefined : blot(source),
  ).replace(BARE_URL, blot);
});

/** The code spans of a text, each less its backticks. */
export function codeSpansOf(text: string): { code: string; offset: number }[] {
  return (text.includes("`") ? spansOf(text) : []).filter(({ type }) => type === "code").map(({ start, end }) => {
    const source = text.slice(start, end);
    const ticks = source.search(/[^`]/);
    return { code: source.slice(ticks, -ticks), offset: start + ticks };
  });
}

export interface PlainTextOptions {
  /** By default no label is, and `[text]` keeps its brackets. */
  isDefined?: IsDefined;
  /** By default an image is read as its description. */
  dropsImages?: boolean;
}

/** The words as a reader sees them: no emphasis, backticks, escapes or link targets. Line ends stay. */
export function plainText(text: string, { isDefined, dropsImages }: PlainTextOptions = {}): string {
  if (!/[*_`<&\\[]/.test(text)) return text;
  return rewritten(text, spansOf(text, isDefined), (source, { type }) => {
    switch (type) {
      case "code":
        return source.replace(/^`+|(?<!`)`+$/g, "");
      case "encoded":
        return decodeString(source);
      case "autolink":
        return source.slice(1, -1);
      case "html":
        return !FORMATTING_TAG.test(source) ? source : source.startsWith("<br") ? " " : lineEndsOf(source);
      case "image":
        return dropsImages ? lineEndsOf(source) : undefined;
      default:
        return lineEndsOf(source);
    }
  });
}
