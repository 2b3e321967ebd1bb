// What a document asks for by its layout, where no box, id, keyword or telling heading says so.
import { bodyOf } from "./body.ts";
import { type Hit, hitIn, type Hits } from "./hits.ts";
import type { Passage } from "./passages.ts";
import type { RuleMatch } from "./rule.ts";
import { conventionOf, introductionsIn, outsideSteps } from "./structure/convention.ts";
import { entry } from "./structure/entry.ts";
import { reviewFinding } from "./structure/review_finding.ts";
import { DocumentOutline } from "./structure/outline.ts";
import { row } from "./structure/row.ts";
import { statements } from "./structure/statements.ts";
import { isStep, title } from "./structure/title.ts";

const isSentence = ({ sentence }: Hit): boolean => sentence !== undefined;

/** Sets what the structure finds beside what the rules found. */
class Merger {
  /** Beside boxes or ids, structure replaces no row and has low confidence, so that a job's scope stays the same. */
  readonly #onlyAdds: boolean;

  constructor(readonly hits: Hits, stated: Hit[]) {
    this.#onlyAdds = stated.some(({ kind, ownId }) => kind === "task" || ownId !== undefined);
  }

  /** A finding stands for every plain "must" and "should" in it. */
  addFinding(passage: Passage, found: RuleMatch, body: Passage[]): void {
    if (!this.addWhole(passage, found, Infinity) || this.#onlyAdds) return;
    for (const part of body) this.hits.set(part, this.hits.in(part).filter(({ kind }) => kind !== "prose"));
  }

  /** An entry, row or heading. It says more than one obliging sentence in it does, and takes that one's place. */
  addWhole(passage: Passage, found: RuleMatch, mostReplaced = 1): boolean {
    const own = this.hits.in(passage);
    const canReplace = !this.#onlyAdds && own.length <= mostReplaced &&
      own.every((hit) => hit.kind === "prose" && isSentence(hit) && !hit.through);
    if (own.length > 0 && !canReplace) return false;
    this.hits.set(passage, [this.#hit(passage, own.length > 0 ? { ...found, confidence: "medium" } : found)]);
    return true;
  }

  addSentences(passage: Passage, sentences: RuleMatch[]): void {
    const own = this.hits.in(passage);
    const taken = new Set(own.map(({ sentence }) => sentence));
    const others = sentences.filter(({ sentence }) => !taken.has(sentence)).map((found) => this.#hit(passage, found));
    this.hits.set(passage, [...own, ...others].sort((a, b) => a.sentence! - b.sentence!));
  }

  #hit(passage: Passage, found: RuleMatch): Hit {
    return hitIn(passage, this.#onlyAdds ? { ...found, confidence: "low" } : found);
  }
}

/** Adds findings, headings, entries, table rows and statements to the hits of the rules. */
export function addStructure(hits: Hits): void {
  const stated = hits.all;
  const convention = conventionOf(hits, stated);
  if (convention === "marks") return;
  const outline = new DocumentOutline(hits.passages);
  const introductions = introductionsIn(hits);
  const merger = new Merger(hits, stated);
  /** The last line of the latest finding. */
  let consumed = 0;
  /** The last line of the latest step, whose sentences are its body. */
  let stepEnd = 0;
  for (const passage of outsideSteps(hits.passages)) {
    if (passage.line <= consumed || hits.isContinuation(passage)) continue;
    const record = reviewFinding(passage, outline);
    if (record) {
      const body = bodyOf(passage);
      merger.addFinding(passage, record, body);
      consumed = body.at(-1)?.end ?? consumed;
    } else if (hits.in(passage).every(isSentence)) {
      const whole = title(passage, outline) ?? entry(passage, outline) ?? row(passage, outline);
      if (whole) merger.addWhole(passage, whole);
      if (whole && isStep(passage)) stepEnd = bodyOf(passage).at(-1)?.end ?? stepEnd;
      if (!whole && passage.line > stepEnd && !introductions.has(passage)) {
        merger.addSentences(passage, statements(passage, outline, !convention));
      }
    }
  }
}
