import { isCommand, isGroupName, isOpenTrigger, isPointer } from "../entries.ts";
import { DEMONSTRATIVE } from "../function_words.ts";
import { pattern } from "../patterns.ts";
import { completed } from "../lead_in.ts";
import type { ListItem } from "../markdown/document.ts";
import { sentencesOf } from "../markdown/sentences.ts";
import { hasKeyword, obligationOf } from "../modality.ts";
import { isProse, type Passage } from "../passages.ts";
import type { ExtractionRule } from "../rule.ts";
import { labelOf, topicOf } from "../topic.ts";

/** An entry of a list under Acceptance criteria, Goals or Requirements, or a step of a plan. */
export const listed: ExtractionRule = {
  read(passage, { hasBoxes, isPlan }) {
    const { text, topic, block: { item } } = passage;
    if (!passage.opensItem || !isProse(passage) || isDetail(item!) || isPointer(text)) return undefined;
    const isStep = !hasBoxes &&
      (topic === "plan" ? isDeliverable(text) || isCommand(text) : isPlan && !topic && isCommand(text));
    if (topic !== "criteria" && topic !== "goals" && !isStep) return undefined;
    if (isGroupName(text) && groupsStatements(passage) && !isStep) return undefined;
    if (isOpenTrigger(text)) return undefined;
    if (topic === "criteria") return [{ kind: "ac", confidence: "high", ...completed(text, passage) }];
    if (statesSeveral(passage)) return undefined;
    if (hasKeyword(text)) return [{ kind: "normative", confidence: "high", ...completed(text, passage) }];
    return [{ kind: "prose", confidence: "medium", ...completed(text, passage) }];
  },
};

const REMARK_OR_FIELD = pattern`^(?:it|they|${DEMONSTRATIVE})\b|^[*_]*[\w-]+(?: [\w-]+)?[*_]*:`;

/** "A formal release process", as roadmaps put it. `Duration: two weeks` is a field, and "It took long" a remark. */
function isDeliverable(text: string): boolean {
  return text.split(/\s+/, 4).length > 3 &&
    !REMARK_OR_FIELD.test(text);
}

/** Whether the entries nested in one say something themselves. Bare names need the words above them. */
function groupsStatements({ block, next }: Passage): boolean {
  return next !== undefined && next.block.item?.parent === block.item && !isPointer(next.text);
}

/** Whether an entry only spells out the one that it is nested in. */
function isDetail({ parent, leadIn }: ListItem): boolean {
  if (!parent?.first) return false;
  if (leadIn && topicOf(labelOf(leadIn.text) ?? "") === "criteria") return false;
  return !isGroupName(parent.first.text) || isDetail(parent);
}

function statesSeveral({ text }: Passage): boolean {
  return sentencesOf(text).filter(({ text }) => hasKeyword(text) || obligationOf(text) === "firm").length > 1;
}
