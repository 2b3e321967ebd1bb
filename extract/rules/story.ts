import { isProse } from "../passages.ts";
import type { ExtractionRule } from "../rule.ts";

const STORY =
  /^(?:[^:\n]{1,40}:[*_]*\s+)?(?=[*_"“]*As[*_]*\s+(?:an?|the)\b(?:(?!(?<!\.\w)[.!?]\s)[^]){1,200}?\b(?:I|we)[*_]*\s+(?:want|need|can|would|expect|should|do))/i;

/** `As a clerk, I want …, so that …`. */
export const story: ExtractionRule = {
  read(passage) {
    const label = isProse(passage) && STORY.exec(passage.text);
    return label ? [{ kind: "scenario", confidence: "medium", claim: passage.text.slice(label[0].length) }] : undefined;
  },
};
