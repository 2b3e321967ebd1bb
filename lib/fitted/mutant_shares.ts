import { namesUsedBy, type ParsedWork } from "./parsed_work.ts";
import { type Mutant, mutantsIn } from "./mutants.ts";
import type { ProvenItem } from "./work.ts";
import { cites } from "./item_tests.ts";

/** The mutants in an item's files. Nothing records whose line is whose, so that is a matter of clues. */
export interface Share {
  /** No other item has a better claim to these. */
  own: Mutant[];
  /** Those of them that its fix cites or its tests call, or that no other item could have. */
  sure: Set<Mutant>;
  others: Mutant[];
}

/** Each file takes its turn, so that a long one does not use up the budget. */
function interleaved(lists: Mutant[][]): Mutant[] {
  return lists.flatMap((list) => list.map((mutant, turn) => ({ mutant, turn })))
    .sort((a, b) => a.turn - b.turn).map(({ mutant }) => mutant);
}

export function shareOutMutants(items: ProvenItem[], parsed: ParsedWork): Map<ProvenItem, Share> {
  const mutants = interleaved(parsed.sources.map(mutantsIn));
  const places = mutants.map(({ program, span }) => ({
    path: program.path,
    line: program.lineOf(span.from),
    name: program.functionAround(span)?.name ?? "",
  }));
  const claims = items.map((subject) => {
    const used = namesUsedBy(subject, parsed.tests);
    return places.map(({ path, line, name }) =>
      4 * Number(used.has(name)) + 2 * Number(cites(subject, path, [line, line])) +
      Number(cites(subject, path))
    );
  });
  const best = mutants.map((_, n) => Math.max(...claims.map((each) => each[n]!)));
  return new Map(items.map((subject, item) => {
    const ranked = mutants.map((mutant, n) => ({ mutant, claim: claims[item]![n]!, best: best[n]! })).sort((
      a,
      b,
    ) => b.claim - a.claim);
    const own = ranked.filter(({ claim, best }) => claim === best);
    const sure = own.filter(({ claim }) => claim > 1 || items.length === 1);
    const others = ranked.filter(({ claim, best }) => claim > 0 && claim < best);
    const [ownMutants, sureMutants, otherMutants] = [own, sure, others].map((list) => list.map(({ mutant }) => mutant));
    return [subject, { own: ownMutants!, sure: new Set(sureMutants), others: otherMutants! }];
  }));
}
