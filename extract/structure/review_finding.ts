import { bodyOf, isBoldTitle, textOf } from "../body.ts";
import { commandOf, wordCount } from "../grammar.ts";
import { LETTERS } from "../letters.ts";
import { enclosing } from "../markdown/document.ts";
import { readBox } from "../markers.ts";
import type { Passage } from "../passages.ts";
import type { RuleMatch } from "../rule.ts";
import { FIX, isVoid, labelOf, topicOf } from "../topic.ts";
import type { DocumentOutline } from "./outline.ts";
import { isInRun, isNumbered } from "./title.ts";

const FIX_LABEL = new RegExp(
  `(?<=^|[.!] )[^${LETTERS}\\n]{0,8}(?:${FIX.source})(?: \\([^()]*\\))?[*_]*(?:[:：]|$)`,
  "im",
);
/** A field that only a finding has. */
const VERDICT = /^[^\w\n]{0,8}(?:severity|problem|impact)[*_]*:/im;
/** `src/auth.py:42`, or a field that names the place. The steps of a plan have these too. */
const PLACE = /\w\.\w{1,5}(?::|#L)\d|^[^\w\n]{0,8}(?:files?|location|lines? ?[\d-]*)[*_]*:/im;
const REVIEW = /\b(?:review|audit|findings|issues)\b/i;

const namesFix = ({ block, text }: Passage): boolean =>
  block.type !== "code" && block.type !== "row" && FIX_LABEL.test(text);

function canOpenFinding(passage: Passage): boolean {
  const { text, topic, opensItem, isAside, block: { type, section } } = passage;
  if (isVoid(topic) || readBox(text)) return false;
  if (type === "heading") return section!.depth > 1 && (isNumbered(text) || !topicOf(text));
  return opensItem || isBoldTitle(passage) && !isAside;
}

/** Whether a title stands over several findings, or over a list of them, and so is none itself. */
function holdsOthers({ text, opensItem }: Passage, body: Passage[], fixes: Passage[]): boolean {
  const isOfEntry = ({ block: { item }, text }: Passage): boolean =>
    item !== undefined && (item.parent !== undefined || text.search(FIX_LABEL) > 0);
  const isTitle = (part: Passage): boolean =>
    part.block.type === "heading" ? isNumbered(part.text) || wordCount(part.text) > 3 : isBoldTitle(part);
  return !opensItem && !isNumbered(text) && (fixes.length > 1 || fixes.some(isOfEntry)) ||
    fixes.slice(1).some(({ block }) => block.item) || body.some((part) => part !== fixes[0] && isTitle(part));
}

/** A title and its fix, which runs from its label to the next field. */
function withFix(title: string, body: Passage[], first: Passage): Pick<RuleMatch, "claim" | "quotes"> {
  const after = body.slice(body.indexOf(first) + 1);
  const next = after.findIndex(({ block: { type, item }, text, opensItem }) =>
    type === "heading" ||
    (item ? opensItem && first.opensItem && item.parent === first.block.item!.parent : labelOf(text))
  );
  const rest = after.slice(0, next < 0 ? undefined : next).filter(({ block }) => block.type !== "code");
  const label = first.text.slice(first.text.search(FIX_LABEL));
  return {
    claim: `${title}${/[.!:：。][*_]*$/.test(title) ? "" : " —"} ${label} ${textOf(rest)}`,
    quotes: label === first.text ? [first, ...rest] : rest,
  };
}

/** Whether a title with no fix is a finding all the same, by its fields or by where it stands. */
function isFindingWithoutFix(passage: Passage, body: Passage[], outline: DocumentOutline): boolean {
  if (passage.isAside || commandOf(passage.text) === "sure") return false;
  const has = (field: RegExp): boolean => body.some(({ block, text }) => block.type !== "code" && field.test(text));
  const hasList = body.some(({ opensItem, text, block }) => opensItem && (!labelOf(text) || block.item!.parent));
  if (has(VERDICT)) return !hasList || isNumbered(passage.text);
  const isInReview = enclosing(passage.block.section).some(({ title }) => REVIEW.test(title.slice(0, 200)));
  return !hasList && (isInRun(passage, outline) ? isInReview || has(PLACE) : isInReview && has(PLACE));
}

/** A finding of a review, as a heading, a bold title or an entry: one row, with its fix, whatever else it says. */
export function reviewFinding(passage: Passage, outline: DocumentOutline): RuleMatch | undefined {
  if (!canOpenFinding(passage)) return undefined;
  const { text, opensItem } = passage;
  const body = bodyOf(passage);
  const fixes = body.filter(namesFix);
  if (holdsOthers(passage, body, fixes)) return undefined;
  const found: RuleMatch = { kind: "prose", confidence: "medium", claim: text, quotes: [] };
  if (fixes[0]) return { ...found, ...withFix(text, body, fixes[0]) };
  return (opensItem ? text.search(FIX_LABEL) > 0 : isFindingWithoutFix(passage, body, outline)) ? found : undefined;
}
