import { isBoldTitle } from "../body.ts";
import { isPointer } from "../entries.ts";
import { commandOf, isBehaviour, isCommentary, isEnglish, isIntent, isQuestion, wordCount } from "../grammar.ts";
import { leadsIn, withList } from "../lead_in.ts";
import { sentencesOf } from "../markdown/sentences.ts";
import type { DocumentOutline } from "./outline.ts";
import type { Passage } from "../passages.ts";
import type { RuleMatch } from "../rule.ts";
import { isAnswer, isVoid, labelOf, setsAside } from "../topic.ts";
import { areFragments, areNames } from "./list.ts";

/** An image, HTML, a caption in italics, a remark in parentheses, or a pointer to another page. */
const NO_STATEMENT = /^!\[|^<|^\*{1,2}[^*]+\*{1,2}$|^_[^_]+_$|^\(|^(?:please,? )?(?:read|refer)\b/i;
/** `**Expected behaviour**` on the line above its text, as GitHub's issue templates have it. */
const RUN_IN_TITLE = /^\*\*([^*\n]{2,50})\*\*\n/;
/** A lead-in that is longer says something that its entries do not. */
const LONGEST_MERE_LEAD_IN = 8;

/** In a `summary`, a sentence that describes is about how things stand. Under `goals`, even "The list is empty" is wanted. */
type Place = "summary" | "body" | "goals";

function asks(sentence: string, place: Place, followsOne: boolean): boolean {
  const label = labelOf(sentence);
  const words = wordCount(sentence.slice(label?.length));
  if (words < 3 || isQuestion(sentence) || NO_STATEMENT.test(sentence)) return false;
  if (isIntent(sentence)) return true;
  const command = commandOf(sentence);
  if (place === "summary") return command !== undefined && isEnglish(sentence) && (command === "sure" || !label);
  if (place === "goals" && !followsOne) return !isCommentary(sentence);
  return command !== undefined || words > 3 && isBehaviour(sentence, followsOne);
}

function placeOf(passage: Passage, outline: DocumentOutline, readsDescriptions: boolean): Place | undefined {
  const { text, topic, isAside } = passage;
  const label = RUN_IN_TITLE.exec(text)?.[1] ?? labelOf(text);
  if (label && isAnswer(label) && !isVoid(topic)) return "goals";
  if (label && setsAside(label) || isAside && topic) return undefined;
  if (isAside || outline.isInPreamble(passage)) return "summary";
  return topic === "goals" || topic === "criteria" ? "goals" : readsDescriptions ? "body" : "summary";
}

/** Each sentence of a paragraph that gives a command, or says what the system does or will do. */
export function statements(passage: Passage, outline: DocumentOutline, readsDescriptions: boolean): RuleMatch[] {
  const { text, line, block, next } = passage;
  if (block.type !== "paragraph" || block.item || isBoldTitle(passage) || isPointer(text)) return [];
  const place = placeOf(passage, outline, readsDescriptions);
  if (!place) return [];
  const list = next?.block.item?.leadIn === block && leadsIn(text) && !next.isAside ? next.block.item : undefined;
  const sentences = sentencesOf(text, line);
  const found: RuleMatch[] = [];
  for (const [sentence, { text, line, end }] of sentences.entries()) {
    const words = text.replace(RUN_IN_TITLE, "");
    const confidence = commandOf(words) === "sure" ? "medium" : "low";
    const one: RuleMatch = { kind: "prose", confidence, claim: text, line, end, sentence };
    const isAsked = asks(words, place, found.at(-1)?.sentence === sentence - 1);
    if (!list || sentence < sentences.length - 1) {
      if (isAsked) found.push(one);
    } else if (
      outline.ofList(list, areNames)
        ? place !== "summary" && !isCommentary(text)
        : isAsked && outline.ofList(list, areFragments)
    ) {
      const whole = withList(text, passage);
      found.push({ ...one, claim: whole.claim, end: whole.end ?? end });
    } else if (isAsked && wordCount(text) > LONGEST_MERE_LEAD_IN) found.push(one);
  }
  return found;
}
