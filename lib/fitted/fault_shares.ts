import { type Change, namesUsedBy } from "./change.ts";
import { type Fault, faultsIn } from "./faults.ts";
import type { Subject } from "./inquiry.ts";
import { cites } from "./item_tests.ts";

/** The faults in an item's files. Nothing records whose line is whose, so that is a matter of clues. */
export interface Share {
  /** No other item has a better claim to these. */
  own: Fault[];
  /** Those of them that its fix cites or its tests call, or that no other item could have. */
  sure: Set<Fault>;
  others: Fault[];
}

/** Each file takes its turn, so that a long one does not use up the budget. */
function interleaved(lists: Fault[][]): Fault[] {
  return lists.flatMap((list) => list.map((fault, turn) => ({ fault, turn })))
    .sort((a, b) => a.turn - b.turn).map(({ fault }) => fault);
}

export function shareOutFaults(subjects: Subject[], change: Change): Map<Subject, Share> {
  const faults = interleaved(change.sources.map(faultsIn));
  const places = faults.map(({ program, span }) => ({
    path: program.path,
    line: program.lineOf(span.from),
    name: program.functionAround(span)?.name ?? "",
  }));
  const claims = subjects.map((subject) => {
    const used = namesUsedBy(subject, change.tests);
    return places.map(({ path, line, name }) =>
      4 * Number(used.has(name)) + 2 * Number(cites(subject, path, [line, line])) +
      Number(cites(subject, path))
    );
  });
  const best = faults.map((_, n) => Math.max(...claims.map((each) => each[n]!)));
  return new Map(subjects.map((subject, item) => {
    const ranked = faults.map((fault, n) => ({ fault, claim: claims[item]![n]!, best: best[n]! })).sort((
      a,
      b,
    ) => b.claim - a.claim);
    const own = ranked.filter(({ claim, best }) => claim === best);
    const sure = own.filter(({ claim }) => claim > 1 || subjects.length === 1);
    const others = ranked.filter(({ claim, best }) => claim > 0 && claim < best);
    const [ownFaults, sureFaults, otherFaults] = [own, sure, others].map((list) => list.map(({ fault }) => fault));
    return [subject, { own: ownFaults!, sure: new Set(sureFaults), others: otherFaults! }];
  }));
}
