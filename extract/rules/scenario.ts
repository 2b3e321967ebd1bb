import { CONDITION } from "../function_words.ts";
import { pattern } from "../patterns.ts";
import { withMarker } from "../lead_in.ts";
import { isWithin } from "../markdown/document.ts";
import { readBox, readId } from "../markers.ts";
import { ownWords } from "../modality.ts";
import { isProse, type Passage } from "../passages.ts";
import type { ExtractionRule, RuleMatch } from "../rule.ts";

const STEP = /^[*_]*(given|when|then|and|but|so that(?=\*\*))(?![a-z-])/i;
const TITLE = /^[*_]*Scenario\b[^:\n]{0,20}:/i;
const OPENER = /^[*_]*(?:given|when)\b/i;
const OPENER_UNDER_TITLE = pattern`${OPENER.source}|^[*_]*(?:${CONDITION}|then)\b`;
const MAY_OPEN = pattern`given|${TITLE.source}|${OPENER_UNDER_TITLE.source}`;
const TITLED_STEP = /^[^.]{1,120}?\s(?:\*\*Given:?\*\*|GIVEN\s)|^[^.:]{1,120}:\W+Given\s/;

/** Given/When/Then: in one sentence, as a run of steps, under a Scenario heading, or in a Gherkin block. */
export const scenario: ExtractionRule = {
  read(passage) {
    if (passage.block.type === "code") {
      return /^(gherkin|feature|cucumber)$/.test(passage.block.language ?? "") ? inGherkin(passage) : [];
    }
    if (!MAY_OPEN.test(passage.text)) return undefined;
    const title = passage.block.section?.title ?? "";
    const opener = TITLE.test(title) ? OPENER_UNDER_TITLE : OPENER;
    const opens = opener.test(passage.text) || TITLED_STEP.test(passage.text) ||
      TITLE.test(passage.text);
    if (!opens || !isProse(passage)) return undefined;
    // A heading's steps are gathered once, from the first: each later one would gather them again.
    const isFirstStep = !passage.previous || !stepWord(passage.previous);
    const steps = stepsFrom(passage, TITLE.test(title) && isFirstStep);
    const isWhole = steps.some(isOutcome) || hasInlineOutcome(passage.text);
    if (!isWhole) return undefined;
    const claim = steps.map((step) => step === passage || STEP.test(step.text) ? step.text : withMarker(step))
      .join(" ");
    const context = TITLE.test(title) ? title : undefined;
    return [{ kind: "scenario", confidence: "high", claim, context, through: steps.at(-1) }];
  },
};

function isOutcome({ text }: Passage): boolean {
  return /^[*_]*then\b/i.test(text);
}

/** "WHEN … THEN the system SHALL" is EARS, and "When it rains, then …" is prose. */
function hasInlineOutcome(text: string): boolean {
  const words = ownWords(text);
  if (/\bgiven\b/i.test(words)) {
    return /\bwhen\b.*\bthen\b/i.test(words.slice(0, 5000)) || /\b(?:Then|THEN)\b/.test(words);
  }
  return /\b(?:Then|THEN)\b/.test(words) && !/\b(?:SHALL|MUST|shall)\b|\. Then/.test(words);
}

function stepWord(passage: Passage): string | undefined {
  return isProse(passage) ? STEP.exec(passage.text)?.[1]?.toLowerCase() : undefined;
}

/** The steps that follow, with what is nested in them. Under a Scenario heading, they are all one scenario. */
function stepsFrom(first: Passage, titled: boolean): Passage[] {
  const steps = [first];
  let step = first;
  let concluded = /\bthen\b/i.test(first.text);
  for (let next = first.next; next && next.block.section === first.block.section; next = next.next) {
    const word = stepWord(next);
    const isNested = step.block.item !== undefined && isWithin(next.block.item, step.block.item);
    const goesOn = word !== undefined || isNested && !readBox(next.text) && !readId(next.text);
    const startsAnother = !titled && (word === "given" || word === "when") &&
      (concluded || stepWord(step) === "when");
    if (!goesOn || startsAnother) break;
    if (word) step = next;
    concluded ||= word === "then";
    if (next.block.type !== "code") steps.push(next);
  }
  return steps;
}

function inGherkin({ text, line }: Passage): RuleMatch[] {
  const scenarios: (RuleMatch & { end: number })[] = [];
  let open: typeof scenarios[number] | undefined;
  let context: string | undefined;
  for (const [offset, raw] of text.split("\n").entries()) {
    const step = raw.trim();
    if (/^[A-Z][\w ]*:/.test(step) && !STEP.test(step)) {
      [open, context] = [undefined, step];
    }
    if (!STEP.test(step)) continue;
    if (open) Object.assign(open, { claim: `${open.claim} ${step}`, end: line + offset });
    else {
      open = {
        kind: "scenario",
        confidence: "medium",
        claim: step,
        context,
        line: line + offset,
        end: line + offset,
      };
      scenarios.push(open);
    }
  }
  return scenarios.filter(({ claim }) => /\bthen\b/i.test(claim));
}
