import type { Program } from "../code/program.ts";
import { edited } from "../code/syntax/code.ts";
import type { LikelyTests, Shortcut } from "../proof/hooked_run.ts";
import { type HookedMutant, hookedResults } from "../runners/hooks.ts";
import { MOST_TURNS, withLoopLimits } from "./loop_limits.ts";
import { MutantBatch } from "./mutant_batch.ts";
import type { Mutant } from "./mutants.ts";
import { brokenFiles, type MutantResult, runBroken } from "./trial.ts";
import type { ProvenItem, Work } from "./work.ts";

/** A batch takes a run of its own, so it needs this many mutants to pay. */
const SMALLEST_BATCH = 3;
/** Each build after the first leaves out the mutants that did not compile. */
const MOST_BUILDS = 3;

/** The quicker ways to run an item's proof that its runner allows. */
export interface Shortcuts {
  /** The keys of the tests that reach a mutant, where those are known. */
  testsReaching(item: ProvenItem, mutant: Mutant): string[];
  /** Runs the likely tests, or else all, up to the first failure. */
  runOf(item: ProvenItem, likely?: LikelyTests): Promise<Shortcut | undefined>;
  inOneProcess(item: ProvenItem, mutants: () => HookedMutant[]): Shortcut | undefined;
}

const controls = new WeakMap<Program, string>();

/** A file with its loops limited, and no mutant. */
function controlOf(program: Program): string {
  if (!controls.has(program)) controls.set(program, withLoopLimits(program.grammar, program.text, MOST_TURNS.control));
  return controls.get(program)!;
}

/** A mutant's file with its loops limited, and the same without the mutant. */
function textsOf(mutant: Mutant): Omit<HookedMutant, "only"> {
  const { path, grammar, text } = mutant.program;
  return { path, text: withLoopLimits(grammar, edited(text, mutant.edits)), control: controlOf(mutant.program) };
}

function overlap(a: Mutant, b: Mutant): boolean {
  return a.program === b.program && a.span.from < b.span.to && b.span.from < a.span.to;
}

/**
 * Tries each mutant on each proof once, by a shortcut where there is one. A failure there counts only if the proof
 * passes by the same shortcut with no mutant, and a pass only if no test was left out. Otherwise the proof runs plainly.
 */
export class MutantTrials {
  readonly #results = new Map<Mutant, Map<ProvenItem, MutantResult>>();
  readonly #passedTheirTests = new Set<Mutant>();
  /** The shortcuts by which a proof failed with no mutant. */
  readonly #unusable = new Set<string>();

  constructor(readonly work: Work, readonly shortcuts: Shortcuts) {}

  async resultOf(item: ProvenItem, mutant: Mutant): Promise<MutantResult> {
    const known = this.#knownOf(mutant);
    if (!known.has(item)) known.set(item, await this.#tryAlone(item, mutant));
    return known.get(item)!;
  }

  /** Notes which of `mutants` the proof kills, as far as one process or one build for them all can tell. */
  async tryTogether(item: ProvenItem, mutants: readonly Mutant[]): Promise<void> {
    const untried = mutants.filter((mutant) => !this.#knownOf(mutant).has(item));
    if (untried.length < SMALLEST_BATCH) return;
    const hooked = (): HookedMutant[] =>
      untried.map((mutant) => ({ ...textsOf(mutant), only: this.shortcuts.testsReaching(item, mutant) }));
    const shortcut = this.shortcuts.inOneProcess(item, hooked);
    if (!shortcut) return this.#tryInOneBuild(item, untried);
    const { output } = await this.work.runWith(item, new Map(), shortcut);
    const results = hookedResults(output?.() ?? "");
    for (const [at, mutant] of untried.entries()) {
      if (results[at] === "killed") this.#knownOf(mutant).set(item, "killed");
      if (results[at] === "passed") this.#passedTheirTests.add(mutant);
    }
    const killed = results.filter((result) => result === "killed").length;
    this.work.expectRuns(item, 1 - killed);
    await this.#confirmSurvivors(item, untried.filter((mutant) => this.#passedTheirTests.has(mutant)));
    // The next mutant ended the process or spoilt it, so those after it get a new one.
    if (killed > 0) await this.tryTogether(item, untried.slice(results.length + 1));
  }

  /** Each of `mutants` has passed the tests that reach it, so they share a run of the whole proof while that passes. */
  async #confirmSurvivors(item: ProvenItem, mutants: readonly Mutant[]): Promise<void> {
    const apart: Mutant[] = [];
    for (const mutant of mutants) if (!apart.some((other) => overlap(mutant, other))) apart.push(mutant);
    if (apart.length < 2) return;
    if (await runBroken(this.work, item, brokenFiles(apart), await this.shortcuts.runOf(item)) !== "survived") return;
    for (const mutant of apart) this.#knownOf(mutant).set(item, "survived");
    this.work.expectRuns(item, 1 - apart.length);
    await this.#confirmSurvivors(item, mutants.filter((mutant) => !apart.includes(mutant)));
  }

  async #tryInOneBuild(item: ProvenItem, mutants: readonly Mutant[]): Promise<void> {
    const { command = item.proof, env } = await this.shortcuts.runOf(item) ?? {};
    let batch = new MutantBatch(mutants);
    const switchedTo = (mutant?: Mutant): Shortcut => ({ command, env: { ...env, ...batch.environmentFor(mutant) } });
    for (let builds = 1;; builds++) {
      if (batch.mutants.length < SMALLEST_BATCH) return;
      const { passed, output } = await this.work.runWith(item, batch.files, switchedTo());
      if (passed) break;
      const blamed = batch.blamedIn(output?.() ?? "");
      if (blamed.length === 0 || builds === MOST_BUILDS) return;
      batch = new MutantBatch(batch.mutants.filter((mutant) => !blamed.includes(mutant)));
    }
    const limited = batch.mutants.map(({ program }) => program).filter((program) =>
      controlOf(program) !== program.text
    );
    const control = new Map(limited.map((program) => [program.path, controlOf(program)]));
    if (control.size > 0 && !(await this.work.runWith(item, control, { command, env })).passed) return;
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
    const { work, shortcuts } = this;
    const { path, text, control } = textsOf(mutant);
    const whole = await shortcuts.runOf(item);
    const narrow = this.#passedTheirTests.has(mutant) ? undefined : await shortcuts.runOf(item, {
      reaching: shortcuts.testsReaching(item, mutant),
      onBase: item.redReport,
      changed: work.checks.map(({ path }) => path),
    });
    for (const shortcut of narrow?.isPartial ? [narrow, whole] : [whole]) {
      const key = JSON.stringify([item.id, path, shortcut]);
      if (this.#unusable.has(key) || (!shortcut && control === mutant.program.text)) continue;
      const result = await runBroken(work, item, new Map([[path, text]]), shortcut);
      if (result === "survived" && shortcut?.isPartial) continue;
      if (result === "survived" || (await work.runWith(item, new Map([[path, control]]), shortcut)).passed) {
        // The progress line counts runs by their command.
        if (shortcut && shortcut.command !== item.proof) work.expectRuns(item, -1);
        return result;
      }
      this.#unusable.add(key);
    }
    return runBroken(work, item, brokenFiles([mutant]));
  }
}
