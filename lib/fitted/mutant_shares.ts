import { namesUsedBy, type ParsedWork } from "./parsed_work.ts";
import { type Mutant, mutantsIn } from "./mutants.ts";
import type { ProvenItem } from "./work.ts";
import { cites } from "./item_tests.ts";

/** For each item whose proof was watched, the `path:line` of each changed line that it ran. */
export type WatchedLines = ReadonlyMap<ProvenItem, ReadonlySet<string>>;

/** The mutants in the lines that an item's proof runs. Whose a shared or unwatched line is, is a matter of clues. */
export interface Share {
  /** No other item has a better claim to these. */
  own: Mutant[];
  /** Those of them that its fix cites or its tests call, or that no other item could have. */
  sure: Set<Mutant>;
  others: Mutant[];
  /** Whether its proof may run the line of a mutant. */
  reaches(mutant: Mutant): boolean;
}

/** Each file takes its turn, so that a long one does not use up the budget. */
function interleaved(lists: Mutant[][]): Mutant[] {
  return lists.flatMap((list) => list.map((mutant, turn) => ({ mutant, turn })))
    .sort((a, b) => a.turn - b.turn).map(({ mutant }) => mutant);
}

function isRun({ program, span }: Mutant, lines: ReadonlySet<string>): boolean {
  const [first, last] = program.linesOf(span);
  return Array.from({ length: last - first + 1 }).some((_, at) => lines.has(`${program.path}:${first + at}`));
}

/** How much says that a mutant is an item's; -1 where its proof was seen not to run it. */
function claimsOf(
  item: ProvenItem,
  mutants: Mutant[],
  parsed: ParsedWork,
  lines: ReadonlySet<string> | undefined,
): number[] {
  const used = namesUsedBy(item, parsed.tests);
  return mutants.map((mutant) => {
    if (lines && !isRun(mutant, lines)) return -1;
    const { program, span } = mutant;
    const line = program.lineOf(span.from);
    return 4 * Number(used.has(program.functionAround(span)?.name ?? "")) +
      2 * Number(cites(item, program.path, [line, line])) +
      Number(lines !== undefined || cites(item, program.path));
  });
}

export function shareOutMutants(
  items: ProvenItem[],
  parsed: ParsedWork,
  watched: WatchedLines,
): Map<ProvenItem, Share> {
  const mutants = interleaved(parsed.sources.map(mutantsIn));
  const claims = items.map((item) => claimsOf(item, mutants, parsed, watched.get(item)));
  const best = mutants.map((_, n) => Math.max(0, ...claims.map((each) => each[n]!)));
  return new Map(items.map((item, at) => {
    const ranked = mutants.map((mutant, n) => ({ mutant, claim: claims[at]![n]!, best: best[n]! })).sort((a, b) =>
      b.claim - a.claim
    );
    const where = (test: (entry: typeof ranked[number]) => boolean): Mutant[] =>
      ranked.filter(test).map(({ mutant }) => mutant);
    const own = where(({ claim, best }) => claim === best);
    const sure = new Set(where(({ claim, best }) => claim === best && (claim > 1 || items.length === 1)));
    const others = where(({ claim, best }) => claim > 0 && claim < best);
    const lines = watched.get(item);
    const files = new Set([...own, ...others].map(({ program }) => program));
    return [item, { own, sure, others, reaches: (mutant) => lines ? isRun(mutant, lines) : files.has(mutant.program) }];
  }));
}
