import { join } from "node:path";
import { realPath, remove } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { withLock } from "../system/lock.ts";
import { Scratch } from "../tree/scratch.ts";
import { sweepScratchTrees } from "../tree/sweep.ts";
import type { Trees } from "../tree/trees.ts";
import { shorten } from "../words.ts";
import { type CheckRun, runCheck } from "./check_run.ts";
import { didBetter } from "./failures.ts";
import { type Probe, type ProbeOptions, runEach, timeoutOf } from "./probe.ts";

export interface ScratchOptions extends ProbeOptions {
  /** The job's folder in the machine's state, and the folder that it stands for. */
  state: string;
  owner: string;
  head: string;
  setup: string | undefined;
  carry: readonly string[];
}

/** Runs commands on any tree in the job's scratch folder, each once for each distinct tree. */
export class TreeRunner {
  readonly trees: Trees;
  readonly head: string;
  readonly #scratch: Scratch;
  readonly #options: ScratchOptions;
  readonly #logs: string;
  readonly #runs = new Map<string, Map<string, CheckRun>>();
  readonly #setups = new Map<string, CheckRun>();
  #current: string | undefined;
  #used = false;

  private constructor(trees: Trees, scratch: Scratch, options: ScratchOptions) {
    this.trees = trees;
    this.head = options.head;
    this.#scratch = scratch;
    this.#options = options;
    this.#logs = join(options.state, "logs/scratch");
  }

  /** Holds the job's scratch folder for as long as `work` takes. */
  static use<T>(trees: Trees, options: ScratchOptions, work: (runner: TreeRunner) => Promise<T>): Promise<T> {
    const { state, owner, head, carry, progress } = options;
    return withLock(join(state, "scratch.lock"), async () => {
      sweepScratchTrees(state, owner);
      const scratch = await Scratch.open(join(realPath(state), "scratch"), trees, head, carry);
      const runner = new TreeRunner(trees, scratch, options);
      remove(runner.#logs);
      return work(runner);
    }, () => progress?.("Waiting for another run of this job"));
  }

  /** Its folder in the machine's state. */
  get state(): string {
    return this.#options.state;
  }

  /** Files in the user's tree that the scratch tree lacks. */
  get leftOut(): string[] {
    return this.#scratch.extras.leftOut.map((path) => this.trees.fromRoot(path));
  }

  /** The run of `--setup` on a tree that has been entered, where it failed. */
  failedSetup(tree: string): CheckRun | undefined {
    return this.#setups.get(tree);
  }

  async run(tree: string, probes: readonly Probe[]): Promise<CheckRun[]> {
    const done = this.#runs.get(tree) ?? new Map<string, CheckRun>();
    this.#runs.set(tree, done);
    if (probes.some(({ command }) => !done.has(command))) await this.enter(tree);
    const alone = (this.#options.jobs ?? 1) === 1;
    if (!alone && this.#used) await this.#scratch.checkout.undoEdits();
    return runEach(probes, done, this.#options, async (probe) => {
      if (alone && this.#used) await this.#scratch.checkout.undoEdits();
      this.#used = true;
      return this.#check(tree, probe.command, timeoutOf(probe, this.#options));
    });
  }

  async runOne(tree: string, probe: Probe): Promise<CheckRun> {
    return (await this.run(tree, [probe]))[0]!;
  }

  /** Tries a command that failed once more, in a clean tree. Where it then does better, that run stands, as `flaky`. */
  async retry(tree: string, probe: Probe): Promise<CheckRun> {
    const first = await this.runOne(tree, probe);
    if (first.passed || first.timedOut || first.retried || first.flaky) return first;
    const done = this.#runs.get(tree)!;
    done.delete(probe.command);
    this.#current = undefined;
    const second = await this.runOne(tree, { ...probe, label: `${probe.label}, once more` });
    const stands = didBetter(first, second) ? { ...second, flaky: first } : { ...first, retried: true };
    done.set(probe.command, stands);
    return stands;
  }

  /** Makes the scratch folder hold `tree`, set up. */
  async enter(tree: string): Promise<void> {
    if (tree === this.#current) return;
    const { setup, timeoutSeconds, progress } = this.#options;
    progress?.("Preparing the scratch tree");
    await this.#scratch.switchTo(tree, { recopyDependencies: setup !== undefined });
    this.#current = tree;
    this.#used = false;
    if (setup === undefined) return;
    progress?.(`Setup: ${shorten(setup)}`);
    const run = await this.#check(tree, setup, timeoutSeconds);
    if (run.exit !== 0) this.#setups.set(tree, run);
    await this.#scratch.checkout.keepEdits();
  }

  #check(tree: string, command: string, timeoutSeconds: number): Promise<CheckRun> {
    const log = join(this.#logs, `${tree.slice(0, 12)}-${shortHash(command)}.log`);
    const { setup, results = [] } = this.#options;
    const { top, prefix } = this.trees.repository;
    return runCheck(command, {
      cwd: this.#scratch.root,
      env: this.#scratch.environment(),
      timeoutSeconds,
      results: command === setup ? undefined : { globs: results, root: join(top, prefix) },
      log,
    });
  }
}
