import type { ParsedWork } from "./parsed_work.ts";
import { type Share, shareOutMutants, type WatchedLines } from "./mutant_shares.ts";
import type { Mutant } from "./mutants.ts";
import type { ProvenItem, Work } from "./work.ts";
import { MutantTrials, type Shortcuts } from "./mutant_trials.ts";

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

/** Picks the mutants that each item is tried on. */
class Sampler {
  constructor(readonly trials: MutantTrials, readonly shares: Map<ProvenItem, Share>, readonly budget: number) {}

  async #anyKills(mutant: Mutant): Promise<boolean> {
    for (const [item, { reaches }] of this.shares) {
      if (reaches(mutant) && await this.trials.resultOf(item, mutant) === "killed") return true;
    }
    return false;
  }

  /** Spends an item's budget on its own mutants. */
  async sample(item: ProvenItem): Promise<{ killed: number; survivors: Mutant[] }> {
    const { budget } = this;
    const { own } = this.shares.get(item)!;
    const survivors: Mutant[] = [];
    let killed = 0;
    await this.trials.tryTogether(item, own.slice(0, budget));
    for (const mutant of own.slice(0, budget * SPARE)) {
      const done = killed + survivors.length;
      if (done === budget) break;
      this.trials.work.progress(
        `${item.id}: mutant ${done + 1} of ${Math.min(budget, own.length)}, at ${mutant.program.locate(mutant.span)}`,
      );
      const result = await this.trials.resultOf(item, mutant);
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
      if (await this.trials.resultOf(item, mutant) === "killed") return true;
    }
    return false;
  }
}

export interface MutationPlan {
  items: ProvenItem[];
  /** How many mutants each item gets. */
  budget: number;
  watched: WatchedLines;
  shortcuts: Shortcuts;
}

/** Mutation testing: puts mutants into the changed lines of `items`, one at a time, and sees whether a proof fails. */
export async function tryMutants(
  work: Work,
  parsed: ParsedWork,
  { items, budget, watched, shortcuts }: MutationPlan,
): Promise<MutationScore[]> {
  const shares = shareOutMutants(work.items, parsed, watched);
  for (const item of items) work.expectRuns(item, Math.min(budget, shares.get(item)!.own.length));
  const sampler = new Sampler(new MutantTrials(work, shortcuts), shares, budget);
  const scores: MutationScore[] = [];
  for (const item of items) {
    const { killed, survivors } = await sampler.sample(item);
    const sure = survivors.filter((mutant) => shares.get(item)!.sure.has(mutant));
    const killsNone = killed === 0 && sure.length > 0 && !await sampler.killsLater(item);
    scores.push({ id: item.id, killed, survivors, noneKilled: killsNone ? sure : undefined });
  }
  return scores;
}
