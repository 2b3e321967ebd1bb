import type { ParsedWork } from "./parsed_work.ts";
import { type Share, shareOutMutants, type WatchedLines } from "./mutant_shares.ts";
import type { Mutant } from "./mutants.ts";
import type { ProvenItem, Work } from "./work.ts";
import { brokenFiles, type MutantResult, runBroken } from "./trial.ts";

/** Mutants that do not compile, or that another item kills, do not count; with them, an item gets this many times its budget. */
const SPARE = 3;

export interface MutationScore {
  id: string;
  killed: number;
  /** The item's mutants that no proof killed. */
  survivors: Mutant[];
  /** Where its proof killed none at all, the survivors that are surely in its own lines. */
  noneKilled?: Mutant[];
}

/** Tries each mutant on each proof at most once. */
class Trials {
  readonly #results = new Map<Mutant, Map<ProvenItem, MutantResult>>();

  constructor(readonly work: Work, readonly shares: Map<ProvenItem, Share>, readonly budget: number) {}

  async resultOf(item: ProvenItem, mutant: Mutant): Promise<MutantResult> {
    const known = this.#results.get(mutant) ?? new Map<ProvenItem, MutantResult>();
    this.#results.set(mutant, known);
    if (!known.has(item)) known.set(item, await runBroken(this.work, item, brokenFiles([mutant])));
    return known.get(item)!;
  }

  async #anyKills(mutant: Mutant): Promise<boolean> {
    for (const [item, { reaches }] of this.shares) {
      if (reaches(mutant) && await this.resultOf(item, mutant) === "killed") return true;
    }
    return false;
  }

  /** Spends an item's budget on its own mutants. */
  async sample(item: ProvenItem): Promise<{ killed: number; survivors: Mutant[] }> {
    const { budget } = this;
    const { own } = this.shares.get(item)!;
    const survivors: Mutant[] = [];
    let killed = 0;
    for (const mutant of own.slice(0, budget * SPARE)) {
      const done = killed + survivors.length;
      if (done === budget) break;
      this.work.progress(
        `${item.id}: mutant ${done + 1} of ${Math.min(budget, own.length)}, at ${mutant.program.locate(mutant.span)}`,
      );
      const result = await this.resultOf(item, mutant);
      if (result === "killed") killed++;
      else if (result === "survived" && !await this.#anyKills(mutant)) survivors.push(mutant);
    }
    return { killed, survivors };
  }

  /** Among several items, the sample may have lain in another's lines; so an item gets more before it fails. */
  async killsLater(item: ProvenItem): Promise<boolean> {
    const { own, others } = this.shares.get(item)!;
    const most = this.shares.size > 1 ? this.budget * SPARE : 0;
    for (const mutant of [...own, ...others].slice(0, most)) {
      if (await this.resultOf(item, mutant) === "killed") return true;
    }
    return false;
  }
}

/** Mutation testing: puts mutants into the changed lines of `items`, one at a time, and sees whether a proof fails. */
export async function tryMutants(
  work: Work,
  parsed: ParsedWork,
  { items, budget, watched }: { items: ProvenItem[]; budget: number; watched: WatchedLines },
): Promise<MutationScore[]> {
  const trials = new Trials(work, shareOutMutants(work.items, parsed, watched), budget);
  const scores: MutationScore[] = [];
  for (const item of items) {
    const { killed, survivors } = await trials.sample(item);
    const sure = survivors.filter((mutant) => trials.shares.get(item)!.sure.has(mutant));
    const killsNone = killed === 0 && sure.length > 0 && !await trials.killsLater(item);
    scores.push({ id: item.id, killed, survivors, noneKilled: killsNone ? sure : undefined });
  }
  return scores;
}
