import { bodyOf, isBoldTitle } from "../body.ts";
import { commandOf, isQuestion, wordCount } from "../grammar.ts";
import { LETTERS } from "../letters.ts";
import { obligationOf } from "../modality.ts";
import { type DocumentOutline, mostOf } from "./outline.ts";
import type { Passage } from "../passages.ts";
import type { RuleMatch } from "../rule.ts";
import { setsAside } from "../topic.ts";

/** `3.`, `BUG 3:`, `#3`, `问题 3`, or a tag such as `[High]`. */
const NUMBER = new RegExp(
  `^[^${LETTERS}\\d[]{0,8}(?:(?:[${LETTERS}]{1,14}[ #-]{0,2})?\\d{1,3}(?:\\.\\d+)*[a-z]?(?:[.:：、)]|\\s[-–—])` +
    `|\\d{1,3}(?:\\.\\d+)*\\s|\\[[^\\]]{1,12}\\](?!\\())\\s*`,
);

export const isNumbered = (title: string): boolean => NUMBER.test(title);
const withoutNumber = (title: string): string => title.replace(NUMBER, "");

/** Numbered titles that say something. "1. Overview" and "2. Data model" only name the parts of a document. */
function areLike(titles: Passage[]): boolean {
  return mostOf(
    titles,
    (text) =>
      isNumbered(text) && wordCount(withoutNumber(text).replace(/[(（].*/, "")) > 2 || commandOf(text) === "sure",
  ) &&
    titles.filter(({ text }) => setsAside(text) !== undefined).length * 4 <= titles.length;
}

/** Whether a title is one of a run of like ones, as the findings of a review and the steps of a plan are. */
export function isInRun(passage: Passage, outline: DocumentOutline): boolean {
  return isBoldTitle(passage) || outline.ofSiblings(passage, areLike) && setsAside(passage.text) === undefined;
}

/** A numbered title that gives a command: `Step 2: Wire the sweeper`. */
export function isStep({ text, block }: Passage): boolean {
  return block.type === "heading" && isNumbered(text) && commandOf(withoutNumber(text)) !== undefined;
}

/** A heading that is the item itself: one of a run, or a command. Over a list, it only groups the entries. */
export function title(passage: Passage, outline: DocumentOutline): RuleMatch | undefined {
  const { text, isAside, block: { type, section } } = passage;
  if (!(type === "heading" && section!.depth > 1 || isBoldTitle(passage)) || isAside || isQuestion(text)) {
    return undefined;
  }
  const body = bodyOf(passage);
  if (body.some(({ block }) => block.item || block.type === "heading" || block.type === "row")) return undefined;
  const command = commandOf(withoutNumber(text));
  // In Title Case, "Cache Key Format" looks as much like a command as "Add More Logging".
  const isCommand = command === "sure" || command && isNumbered(text) && /^\S+ [a-z]+ [a-z]/.test(withoutNumber(text));
  if (!isCommand && body.some(({ block, text }) => block.type !== "code" && (commandOf(text) || obligationOf(text)))) {
    return undefined;
  }
  const isItem = isCommand ||
    wordCount(withoutNumber(text)) > 1 && (isInRun(passage, outline) || body.length === 0 && wordCount(text) > 3);
  return isItem ? { kind: "prose", confidence: isCommand ? "medium" : "low", claim: text } : undefined;
}
