import { completed } from "../lead_in.ts";
import type { Item } from "../markdown/document.ts";
import { sentencesOf } from "../markdown/sentences.ts";
import { readBox, readId } from "../markers.ts";
import { hasKeyword, isImperative, obligationOf } from "../modality.ts";
import { isProse, type Passage } from "../passages.ts";
import type { Rule } from "../rule.ts";
import { labelOf, topicOf } from "../topic.ts";

/** An entry of a list under Acceptance criteria, Goals or Requirements, or a step of a plan. */
export const listed: Rule = {
  read(passage, { hasBoxes, isPlan }) {
    const { text, topic, block: { item } } = passage;
    if (!passage.opensItem || !isProse(passage) || isDetail(item!) || isPointer(text)) return undefined;
    const isStep = !hasBoxes &&
      (topic === "plan" ? isImperative(text) || isDeliverable(text) : isPlan && !topic && isImperative(text));
    if (topic !== "criteria" && topic !== "goals" && !isStep) return undefined;
    if (isGroupName(text) && groupsStatements(passage) && !isStep) return undefined;
    if (isOpenTrigger(text)) return undefined;
    if (topic === "criteria") return [{ kind: "ac", confidence: "high", ...completed(text, passage) }];
    if (statesSeveral(passage)) return undefined;
    if (hasKeyword(text)) return [{ kind: "normative", confidence: "high", ...completed(text, passage) }];
    return [{ kind: "prose", confidence: isStep ? "low" : "medium", ...completed(text, passage) }];
  },
};

/** "A formal release process", as roadmaps put it. `Duration: two weeks` is a field, and "It took long" a remark. */
function isDeliverable(text: string): boolean {
  return text.split(/\s+/, 4).length > 3 &&
    !/^(?:It|This|That|These|They)\b|^[*_]*[\w-]+(?: [\w-]+)?[*_]*:/.test(text);
}

/** `**Storage**` or `Storage:`, over the entries that it groups. */
function isGroupName(text: string): boolean {
  const words = text.split(/\s+/, 6).length;
  return !readBox(text) && !readId(text) && !(words > 3 && isImperative(text) && !text.startsWith("**")) &&
    (words <= 2 || words <= 5 && /^\*\*[^*]+\*\*:?$|:[*_]*$/.test(text));
}

/** Whether the entries nested in one say something themselves. Bare names need the words above them. */
function groupsStatements({ block, next }: Passage): boolean {
  return next !== undefined && next.block.item?.parent === block.item && !isPointer(next.text);
}

/** Whether an entry only spells out the one that it is nested in. */
function isDetail({ parent, leadIn }: Item): boolean {
  if (!parent?.first) return false;
  if (leadIn && topicOf(labelOf(leadIn.text) ?? "") === "criteria") return false;
  return !isGroupName(parent.first.text) || isDetail(parent);
}

/** A bare link or name, a pointer to another page, or a field such as `Priority: high`. */
function isPointer(text: string): boolean {
  return /^(?:\[[^\]]*\]\([^)]*\)|\S+)$|^(?:See|Read|Check out|Visit)\b[^\]]*\]\(/.test(text) ||
    /^[*_]*(?:Requirements|Notes?|Milestone|Depends on|Estimate|Effort|Related|Rationale|See|Authors?|Owner|Status|Date|Version|Priority|Source)[*_]*:/
      .test(
        text,
      );
}

/** `WHEN a file is dropped`, whose duty is the next entry. */
function isOpenTrigger(text: string): boolean {
  return /^[*_]*(?:WHEN|IF|WHILE|WHERE)\b/.test(text) &&
    !/\b(?:then|shall|must|should|will)\b|,./i.test(text);
}

function statesSeveral({ text }: Passage): boolean {
  return sentencesOf(text).filter(({ text }) => hasKeyword(text) || obligationOf(text) === "firm").length > 1;
}
