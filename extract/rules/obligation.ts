import { isCommand } from "../entries.ts";
import { DUTY } from "../function_words.ts";
import { pattern } from "../patterns.ts";
import { completed, leadsIn } from "../lead_in.ts";
import { sentencesOf } from "../markdown/sentences.ts";
import { hasKeyword, mayOblige, obligationOf } from "../modality.ts";
import { isProse, type Passage } from "../passages.ts";
import type { ExtractionRule, RuleMatch, Traits } from "../rule.ts";

const AIM = "goal|objective|constraint|requirement";
const STATED_GOAL = pattern`^[*_]*(?:\w+ )?${AIM}s?[*_]*:[*_]*\s+(?!n/a\b|none\b|tbd\b)[<≤~]? ?[a-z\d]`;
/** A phase in one paragraph often ends with its gate. */
const CLOSING_GATE = /^[*_]*(?:Exit gate|Gate)[*_]*:[*_]*\s+(\S[^]*)/;
const LABELLED = pattern`(?:gate|${AIM})s?[*_]*:`;
const BARE_STEM = pattern`\b(?:${DUTY}|to)(?: not)?\W*$`;

/** Each sentence that obliges: with an RFC 2119 keyword, or in plain words such as "must" and "never". */
export const obligation: ExtractionRule = {
  read(passage, document) {
    if (!isProse(passage)) return undefined;
    if (!mayOblige(passage.text) && !isListing(passage) && !LABELLED.test(passage.text)) return [];
    const sentences = sentencesOf(passage.text, passage.line);
    return sentences.flatMap(({ text, line, end }, at): RuleMatch[] => {
      const [, gate] = CLOSING_GATE.exec(text) ?? [];
      if (gate) return [{ kind: "gate", confidence: "high", claim: gate, line, end, sentence: at }];
      const graded = gradeOf(text, passage, document);
      if (!graded) return [];
      const grade = { ...graded, sentence: at };
      if (at < sentences.length - 1) return [{ ...grade, claim: text, line, end }];
      const whole = completed(text, passage);
      // Under Goals the entries are rows of their own, so a bare "The app must:" is only their context.
      if (whole.through && grade.kind === "prose" && !passage.block.item && isListing(passage.next!)) {
        return BARE_STEM.test(text) ? [] : [{ ...grade, claim: whole.claim, line, end: whole.end }];
      }
      return [{ ...grade, ...whole, line, end: whole.end ?? end }];
    });
  },
};

function isListing({ topic }: Passage): boolean {
  return topic === "goals" || topic === "criteria";
}

function gradeOf(
  sentence: string,
  passage: Passage,
  { hasBoxes }: Traits,
): Pick<RuleMatch, "kind" | "confidence"> | undefined {
  if (hasKeyword(sentence)) return { kind: "normative", confidence: "high" };
  const { topic, block } = passage;
  if (topic === "background" || topic === "index") return undefined;
  const strength = obligationOf(sentence);
  if (strength === "firm") return { kind: "prose", confidence: "medium" };
  const isAim = !hasBoxes && STATED_GOAL.test(sentence) || isListing(passage) && !block.item &&
      isCommand(sentence) && !leadsIn(sentence);
  return isAim || strength && !hasBoxes ? { kind: "prose", confidence: "medium" } : undefined;
}
