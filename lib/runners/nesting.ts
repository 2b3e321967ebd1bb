import { LIMITS } from "../limits.ts";
import type { NamedTest } from "./runner.ts";

/** A longer line is something that a test printed. */
const LONGEST_TITLE = 1000;

/** The titles that are open in a listing where indentation shows what belongs to what. */
export class OpenTitles {
  readonly #titles: string[] = [];

  open(depth: number, title: string): void {
    if (depth > this.#titles.length || depth >= LIMITS.nesting || title.length > LONGEST_TITLE) return;
    this.#titles.length = depth;
    this.#titles.push(title);
  }

  above(depth: number): string[] {
    return this.#titles.slice(0, depth);
  }
}

/**
 * Drops each test that only sums up its subtests. One that failed although none of them did is kept.
 * Every parent has to come after its subtests.
 */
export function withoutParents(tests: readonly NamedTest[]): NamedTest[] {
  const hasFailedChild = new Map<string, boolean>();
  return tests.filter(({ name, parents, status }) => {
    const parent = parents.join("\n");
    const self = [...parents, name].join("\n");
    const failedBelow = hasFailedChild.get(self);
    hasFailedChild.delete(self);
    hasFailedChild.set(parent, hasFailedChild.get(parent) || status === "failed");
    return failedBelow === undefined || (status === "failed" && !failedBelow);
  });
}
