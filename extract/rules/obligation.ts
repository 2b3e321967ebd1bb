import { completed } from "../lead_in.ts";
import { sentencesOf } from "../markdown/sentences.ts";
import { hasKeyword, isImperative, obligationOf } from "../modality.ts";
import { isProse, type Passage } from "../passages.ts";
import type { Found, Rule, Traits } from "../rule.ts";

/** Each sentence that obliges: with an RFC 2119 keyword, or in plain words such as "must" and "never". */
export const obligation: Rule = {
  read(passage, document) {
    if (!isProse(passage)) return undefined;
    const sentences = sentencesOf(passage.text, passage.line);
    return sentences.flatMap(({ text, line, end }, at): Found[] => {
      const grade = gradeOf(text, passage, document);
      if (!grade) return [];
      if (at < sentences.length - 1) return [{ ...grade, claim: text, line, end }];
      const ownRows = grade.kind === "prose" && !passage.block.item && passage.next?.opensItem &&
        isListing(passage.next);
      if (ownRows && /:[*_]*$/.test(text)) return [];
      const whole = completed(text, passage);
      return [{ ...grade, ...whole, line, end: whole.through?.end ?? end }];
    });
  },
};

/** Under Goals, the entries after "The app must:" are rows of their own, with those words as context. */
function isListing({ topic }: Passage): boolean {
  return topic === "goals" || topic === "criteria";
}

function gradeOf(
  sentence: string,
  passage: Passage,
  { hasBoxes }: Traits,
): Pick<Found, "kind" | "confidence"> | undefined {
  if (hasKeyword(sentence)) return { kind: "normative", confidence: "high" };
  const { topic, block } = passage;
  if (topic === "background" || topic === "index") return undefined;
  const strength = obligationOf(sentence);
  if (strength === "firm") return { kind: "prose", confidence: "medium" };
  const isAim = isListing(passage) && !block.item && isImperative(sentence) && !sentence.endsWith(":");
  return isAim || strength && !hasBoxes ? { kind: "prose", confidence: "low" } : undefined;
}
