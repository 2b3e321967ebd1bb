// What the entries of a list, taken together, show it to be.
import { isOpenTrigger, isPointer } from "../entries.ts";
import { commandOf, isCommentary, isQuestion, isReport, wordCount } from "../grammar.ts";
import { leadsIn } from "../lead_in.ts";
import { HAS_LETTER } from "../letters.ts";
import { sentencesOf } from "../markdown/sentences.ts";
import type { Passage } from "../passages.ts";
import { labelOf } from "../topic.ts";
import { mostOf } from "./outline.ts";

/** A link, a citation, a path or a web address, with at most a remark. */
const REFERENCE =
  /^(?:<[^<>]*>)*[*_]*(?:\[[^\]]*\](?:\([^)]*\))?|`[^`]*`|<?https?:\S+)[*_]*(?: ?[(（][^()]*[)）])?\.?$|^\[[^\]]*\]\(http\S+ [-–—] /;
const RULED_OUT = /^❌|\bno changes?\.?$/i;
const OPENS_WITH_QUESTION = /^[^.`]*\? /;
const REMARK = /\[[^[\]]*\](?!\()|\([^()]*\)/g;

/** Whether one entry is a question, a pointer, or something that is not to be done. */
export function asksNothing(text: string): boolean {
  const isWord = /^[A-Za-z]+$/.test(text);
  return isQuestion(text) || OPENS_WITH_QUESTION.test(text) || isOpenTrigger(text) || isPointer(text) && !isWord ||
    REFERENCE.test(text) || RULED_OUT.test(text) || !HAS_LETTER.test(text);
}

/** `**Language:** Go`: a name and a short value. One with a figure in it may well be a limit to keep. */
function isFact(text: string): boolean {
  const [, value] = /^[*_]*[:：][*_ ]*([^*_ ].*)/s.exec(text.slice(labelOf(text)?.length ?? text.length)) ?? [];
  const words = value?.replace(REMARK, "");
  return words !== undefined && wordCount(words) <= 3 && !/(?:^|[\s<>≤≥~])\d/.test(words);
}

/** A list of questions, links, facts or things that happened, or one that its lead-in gives as an illustration. */
export function isBackground(entries: Passage[]): boolean {
  const { leadIn, parent } = entries[0]?.block.item ?? {};
  const illustrates = leadIn && !parent && leadsIn(leadIn.text) && isCommentary(sentencesOf(leadIn.text).at(-1)!.text);
  return Boolean(illustrates) && !mostOf(entries, commandOf) ||
    mostOf(entries, (text) => asksNothing(text) || isFact(text) || isReport(text));
}

export function areNames(entries: Passage[]): boolean {
  return mostOf(entries, (text) => wordCount(text) < 3);
}

/** Whether they only finish the words above them, as in "Each row shows: - the due date - the sum owed". */
export function areFragments(entries: Passage[]): boolean {
  return areNames(entries) || mostOf(entries, (text) => wordCount(text) < 5 && !commandOf(text));
}

export function areCommands(entries: Passage[]): boolean {
  return mostOf(entries, (text) => wordCount(text) > 2 && commandOf(text));
}
