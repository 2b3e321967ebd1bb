import type { Shortcut } from "../proof/hooked_run.ts";
import { withLoopLimits } from "./loop_limits.ts";
import { MutantBatch } from "./mutant_batch.ts";
import type { Mutant } from "./mutants.ts";
import { brokenFiles, type MutantResult, runBroken } from "./trial.ts";
import type { ProvenItem, Work } from "./work.ts";

/** A batch takes one build more than its mutants would, so it needs this many of them. */
const SMALLEST_BATCH = 3;
const MOST_BUILDS = 3;

/** How to run an item's proof sooner: for any mutant, or with only the tests that reach this one. */
export type Shortcuts = (item: ProvenItem, mutant?: Mutant) => Shortcut | undefined;

/**
 * Tries each mutant on each proof at most once, and by the quickest way. A failure on such a way counts only where
 * the proof passes on it with no mutant. Else, and where it left out a test that might have failed, the proof runs plainly.
 */
export class MutantTrials {
  readonly #results = new Map<Mutant, Map<ProvenItem, MutantResult>>();

  constructor(readonly work: Work, readonly shortcuts: Shortcuts = () => undefined) {}

  async resultOf(item: ProvenItem, mutant: Mutant): Promise<MutantResult> {
    const known = this.#knownOf(mutant);
    if (!known.has(item)) known.set(item, await this.#tryAlone(item, mutant));
    return known.get(item)!;
  }

  /** Builds the mutants of a compiled language together, and notes those that the proof kills. */
  async tryTogether(item: ProvenItem, mutants: readonly Mutant[]): Promise<void> {
    const { command = item.proof, env } = this.shortcuts(item) ?? {};
    let batch = new MutantBatch(mutants.filter((mutant) => !this.#knownOf(mutant).has(item)));
    const switchedTo = (mutant?: Mutant): Shortcut => ({ command, env: { ...env, ...batch.environmentFor(mutant) } });
    for (let builds = 1;; builds++) {
      if (batch.mutants.length < SMALLEST_BATCH) return;
      const { passed, output } = await this.work.runWith(item, batch.files, switchedTo());
      if (passed) break;
      const blamed = batch.blamedIn(output?.() ?? "");
      if (blamed.length === 0 || builds === MOST_BUILDS) return;
      batch = new MutantBatch(batch.mutants.filter((mutant) => !blamed.includes(mutant)));
    }
    for (const mutant of batch.mutants) {
      // A test may start the program without the variable, so only a kill is believed.
      const result = await runBroken(this.work, item, batch.files, switchedTo(mutant));
      if (result === "killed") this.#knownOf(mutant).set(item, result);
    }
  }

  #knownOf(mutant: Mutant): Map<ProvenItem, MutantResult> {
    if (!this.#results.has(mutant)) this.#results.set(mutant, new Map());
    return this.#results.get(mutant)!;
  }

  async #tryAlone(item: ProvenItem, mutant: Mutant): Promise<MutantResult> {
    const { work } = this;
    const { path, grammar, text } = mutant.program;
    const broken = brokenFiles([mutant]);
    const limited = (text: string): Map<string, string> => new Map([[path, withLoopLimits(grammar, text)]]);
    const [control, mutated] = [limited(text), limited(broken.get(path)!)];
    const hasLoops = control.get(path) !== text;
    const narrow = this.shortcuts(item, mutant);
    for (const shortcut of narrow?.isPartial ? [narrow, this.shortcuts(item)] : [narrow]) {
      if (!shortcut && !hasLoops) break;
      const result = await runBroken(work, item, mutated, shortcut);
      if (result === "survived" ? !shortcut?.isPartial : (await work.runWith(item, control, shortcut)).passed) {
        return result;
      }
    }
    return runBroken(work, item, broken);
  }
}
