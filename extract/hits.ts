import type { Passage } from "./passages.ts";
import type { RuleMatch } from "./rule.ts";

/** What a rule found, and where. The kind may be that of a user's pattern. */
export type Hit = Omit<RuleMatch, "kind"> & { kind: string; passage: Passage; line: number; end: number };

export function hitIn(passage: Passage, found: Omit<RuleMatch, "kind"> & { kind: string }): Hit {
  return { ...found, passage, line: found.line ?? passage.line, end: found.end ?? found.through?.end ?? passage.end };
}

/** The hits of one document, by the passage that each starts in. */
export class Hits {
  readonly #own = new Map<Passage, Hit[]>();
  /** The passages that a claim from an earlier one runs on into. */
  readonly #continued = new Set<Passage>();

  constructor(readonly passages: Passage[]) {}

  /** In the order of the document. */
  get all(): Hit[] {
    const all: Hit[] = [];
    for (const passage of this.passages) for (const hit of this.in(passage)) all.push(hit);
    return all;
  }

  in(passage: Passage): Hit[] {
    return this.#own.get(passage) ?? [];
  }

  /** Makes these the hits of a passage. */
  set(passage: Passage, hits: Hit[]): void {
    if (hits.length === 0) return void this.#own.delete(passage);
    this.#own.set(passage, hits);
    const end = hits.reduce((most, hit) => Math.max(most, hit.end), 0);
    for (let next = passage.next; next && next.line <= end; next = next.next) this.#continued.add(next);
  }

  isContinuation(passage: Passage): boolean {
    return this.#continued.has(passage);
  }

  covers(passage: Passage): boolean {
    return this.#own.has(passage) || this.#continued.has(passage);
  }
}
