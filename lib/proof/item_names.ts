import type { TestCase, TestReport } from "../runners/test_report.ts";

/** A word or a number. `TestFR002Saves` has four, and the `2a` of `T2a` is one. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+\p{Ll}*/gu;
const TEST_PREFIX = /^(test|it)$/;

function wordsOf(text: string): string[] {
  // The `t` of "isn't" is no word.
  return (text.replace(/(?<=\p{L})['’](?=\p{L})/gu, "").match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** What separates words does not count, except between two numbers: `1.2` is not `12`. */
function joined(start: string, word: string): string {
  return /\d$/.test(start) && /^\d/.test(word) ? `${start}.${word}` : start + word;
}

/** Tells which item a test is named after. */
export class ItemNames {
  readonly #bySpelling: Map<string, string[]>;
  readonly #longest: number;
  readonly #byReport = new WeakMap<TestReport, Map<string | undefined, TestCase[]>>();

  constructor(ids: readonly string[]) {
    this.#bySpelling = Map.groupBy(ids, (id) => wordsOf(id).reduce(joined, ""));
    this.#longest = [...this.#bySpelling.keys()].reduce((most, { length }) => Math.max(most, length), 0);
  }

  /** The items whose ids stand in a test's name, or in that of a class or group around it. */
  itemsIn({ parents, name, loadError }: Pick<TestCase, "parents" | "name" | "loadError">): string[] {
    return loadError ? [] : [...new Set([...parents, name].flatMap((title) => this.#itemsInTitle(title)))];
  }

  /** The tests that name this item and no other. */
  testsOf(id: string, report: TestReport): TestCase[] {
    const groups = this.#byReport.get(report) ?? Map.groupBy(report.tests, (test) => {
      const [first, second] = this.itemsIn(test);
      return second === undefined ? first : undefined;
    });
    this.#byReport.set(report, groups);
    return groups.get(id) ?? [];
  }

  #itemsInTitle(title: string): string[] {
    const words = wordsOf(title);
    const found: string[] = [];
    for (let from = 0; from < words.length;) {
      const { ids, to } = this.#longestAt(words, from);
      found.push(...ids);
      from = to;
    }
    return found;
  }

  /** Where both `T2` and `T2.1` are items, `test_t2_1` names the second. */
  #longestAt(words: readonly string[], from: number): { ids: string[]; to: number } {
    let best = { ids: [] as string[], to: from + 1 };
    // Many titles hold a number by chance, so an id without letters has to open its title.
    const opens = from === 0 || (from === 1 && TEST_PREFIX.test(words[0]!));
    for (let to = from, spelling = ""; to < words.length && spelling.length < this.#longest;) {
      spelling = joined(spelling, words[to++]!);
      const ids = opens || /\p{L}/u.test(spelling) ? this.#bySpelling.get(spelling) : undefined;
      if (ids) best = { ids, to };
    }
    return best;
  }
}
