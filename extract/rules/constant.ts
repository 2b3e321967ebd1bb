import { plainText } from "../markdown/inline.ts";
import { cellsOf } from "../markdown/table.ts";
import { hasKeyword } from "../modality.ts";
import type { Passage } from "../passages.ts";
import type { ExtractionRule, RuleMatch } from "../rule.ts";

const VALUE = "(?:[-+<>≤≥$~]?=? ?\\d|[\"'[]|(?:true|false|null)\\b)";
const SETTING = new RegExp(`^(?:[A-Z][A-Z\\d]*(?:_[A-Z\\d]+)+ ?(?:==?|[:|])|[A-Z]{3,} ?==?) ?${VALUE}`);
const NAMED_VALUE = new RegExp(`^[^|:=]{2,60}(?:==?|[:|]) ?${VALUE}`);

/** `MAX_RETRIES = 3`, in a line or a table row, and any named value under a heading such as Constants. */
export const constant: ExtractionRule = {
  read(passage) {
    const { block, text, line, topic } = passage;
    if (block.type === "heading" || topic === "background" || !/[=:|]/.test(text) || hasKeyword(text)) {
      return undefined;
    }
    if (block.type === "row") {
      const claim = cellsOf(text).filter(Boolean).join(" | ");
      return block.header && isConstant(claim, passage) ? [found(claim)] : undefined;
    }
    if (!isConstant(text, passage)) return undefined;
    const lines = text.split("\n");
    if (!lines.every((each) => isConstant(each, passage))) return [found(text)];
    return lines.map((claim, at) => ({ ...found(claim), line: line + at, end: line + at }));
  },
};

function isConstant(text: string, { topic }: Passage): boolean {
  if (topic !== "constants" && !/[A-Z\d]\\?_[A-Z\d]|[A-Z]{3}\S{0,7} ?=/.test(text.slice(0, 80))) return false;
  return (topic === "constants" ? NAMED_VALUE : SETTING).test(plainText(text.slice(0, 200)));
}

function found(claim: string): RuleMatch {
  return { kind: "constant", confidence: "medium", claim };
}
