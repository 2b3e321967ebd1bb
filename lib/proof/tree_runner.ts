import { join } from "node:path";
import { realPath, remove } from "../system/files.ts";
import { shortHash } from "../system/hash.ts";
import { withLock } from "../system/lock.ts";
import { ScratchFolder } from "../tree/scratch.ts";
import { sweepScratchTrees } from "../tree/sweep.ts";
import type { Trees } from "../tree/trees.ts";
import { shorten } from "../words.ts";
import { type CheckRun, runCheck } from "./check_run.ts";
import { didBetter, failedIds } from "./failures.ts";
import { type Keeping, KeptRuns, type RunKey } from "./kept_runs.ts";
import { type Probe, probeKey, type ProbeOptions, runEach, timeoutOf } from "./probe.ts";
import { conditionsOf, sharedConditions } from "./run_conditions.ts";
import { RunTally } from "./run_tally.ts";

export interface ScratchOptions extends ProbeOptions {
  /** The job's folder in the machine's state, and the folder that it stands for. */
  state: string;
  owner: string;
  head: string;
  setup: string | undefined;
  carry: readonly string[];
  /** Without it, no run outlasts this runner. */
  keeping?: Keeping;
}

/** Exit codes from 124 up say that a command was cut off, could not start or was killed. */
function ranToItsEnd({ timedOut, exit }: CheckRun): boolean {
  return !timedOut && exit < 124;
}

function endedAlike(a: CheckRun, b: CheckRun): boolean {
  const outcome = (run: CheckRun): string => JSON.stringify([run.passed, [...failedIds(run)].sort()]);
  return outcome(a) === outcome(b);
}

/** The probe of the run that an item's share is taken from. */
function wholeOf(probe: Probe): Probe {
  const { whole, env } = probe.cutOffBy?.share ?? {};
  return whole ? { ...probe, cutOffBy: whole, env: (env ?? probe.env) && { ...env, ...probe.env } } : probe;
}

/** Runs commands on any tree in the job's scratch folder, each once for each distinct tree. */
export class TreeRunner {
  readonly trees: Trees;
  readonly head: string;
  readonly tally = new RunTally();
  readonly #scratch: ScratchFolder;
  readonly #options: ScratchOptions;
  readonly #logs: string;
  readonly #runs = new Map<string, Map<string, CheckRun>>();
  readonly #setups = new Map<string, CheckRun>();
  readonly #kept: KeptRuns | undefined;
  readonly #conditions = new Map<string, Promise<string>>();
  #current: string | undefined;
  #used = false;

  private constructor(trees: Trees, scratch: ScratchFolder, options: ScratchOptions, kept: KeptRuns | undefined) {
    this.#kept = kept;
    this.trees = trees;
    this.head = options.head;
    this.#scratch = scratch;
    this.#options = options;
    this.#logs = join(options.state, "logs/scratch");
  }

  /** Holds the job's scratch folder for as long as `work` takes. */
  static use<T>(trees: Trees, options: ScratchOptions, work: (runner: TreeRunner) => Promise<T>): Promise<T> {
    const { state, owner, head, carry, keeping, progress } = options;
    return withLock(join(state, "scratch.lock"), async () => {
      sweepScratchTrees(state, owner);
      const folder = join(realPath(state), "scratch");
      const scratch = await ScratchFolder.open(folder, trees, head, carry);
      // Before anything is copied, so that a change during the gate makes the next one miss.
      const conditions = keeping && await sharedConditions(trees, head, scratch.extras);
      const kept = keeping && conditions ? new KeptRuns(join(folder, ".kept"), conditions, keeping) : undefined;
      const runner = new TreeRunner(trees, scratch, options, kept);
      remove(runner.#logs);
      return work(runner).finally(() => kept?.prune());
    }, () => progress?.("Waiting for another run of this job"));
  }

  /** Its folder in the machine's state. */
  get state(): string {
    return this.#options.state;
  }

  /** Where its commands run. */
  get root(): string {
    return this.#scratch.root;
  }

  /** Files in the user's tree that the scratch tree lacks. */
  get leftOut(): string[] {
    return this.#scratch.extras.leftOut.map((path) => this.trees.fromRoot(path));
  }

  /** The variables that a command gets in the scratch tree. */
  environment(): Record<string, string> {
    return { ...Deno.env.toObject(), ...this.#scratch.environment() };
  }

  /** The run of `--setup` on a tree that has been entered, where it failed. */
  failedSetup(tree: string): CheckRun | undefined {
    return this.#setups.get(tree);
  }

  async run(tree: string, probes: readonly Probe[]): Promise<CheckRun[]> {
    const runs = await this.#runWhole(tree, probes.map(wholeOf));
    return runs.map((run, at) => probes[at]!.cutOffBy?.share?.of(run) ?? run);
  }

  async #runWhole(tree: string, probes: readonly Probe[]): Promise<CheckRun[]> {
    const done = this.#runs.get(tree) ?? new Map<string, CheckRun>();
    this.#runs.set(tree, done);
    const keys = new Map<string, RunKey | undefined>();
    for (const probe of probes) {
      if (done.has(probeKey(probe)) || keys.has(probeKey(probe))) continue;
      const key = await this.#keyOf(tree, probe);
      const kept = key && this.#kept?.recall<CheckRun>(key);
      if (kept && kept.ms < 1000 * timeoutOf(probe, this.#options)) {
        done.set(probeKey(probe), { ...kept, kept: true });
        this.tally.finish(probe.command);
      }
      keys.set(probeKey(probe), key);
    }
    const alone = (this.#options.jobs ?? 1) === 1;
    if (probes.some((probe) => !done.has(probeKey(probe)))) {
      await this.enter(tree);
      if (!alone && this.#used) await this.#scratch.checkout.undoEdits();
    }
    return runEach(probes, done, { ...this.#options, tally: this.tally }, async (probe) => {
      if (alone && this.#used) await this.#scratch.checkout.undoEdits();
      this.#used = true;
      const run = await this.#check(tree, probe.command, timeoutOf(probe, this.#options), probe.env);
      const key = keys.get(probeKey(probe));
      const holds = ranToItsEnd(run) && !this.failedSetup(tree);
      if (key) this.#kept?.keep(key, holds ? { ...run, log: undefined } : undefined);
      return run;
    });
  }

  async runOne(tree: string, probe: Probe): Promise<CheckRun> {
    return (await this.run(tree, [probe]))[0]!;
  }

  /** Tries a command that failed once more, in a clean tree. Where it then does better, that run stands, as `flaky`. */
  async retry(tree: string, probe: Probe): Promise<CheckRun> {
    const share = probe.cutOffBy?.share;
    if (share) return share.of(await this.retry(tree, wholeOf(probe)));
    const first = await this.runOne(tree, probe);
    if (first.passed || first.timedOut || first.retried || first.flaky) return first;
    const done = this.#runs.get(tree)!;
    done.delete(probeKey(probe));
    this.#current = undefined;
    const second = await this.runOne(tree, { ...probe, label: `${probe.label}, once more`, fresh: true });
    if (!endedAlike(first, second)) this.#kept?.distrust(probe.command);
    const stands = didBetter(first, second) ? { ...second, flaky: first } : { ...first, retried: true };
    done.set(probeKey(probe), stands);
    return stands;
  }

  /** What `observe` saw of a command at an earlier gate, or else sees now. `about` has to name the tree. */
  async recallOr<T>(about: unknown, command: string, observe: () => Promise<T | undefined>): Promise<T | undefined> {
    const key = await this.#keyAbout(about, command);
    const kept = key ? this.#kept?.recall<T>(key) : undefined;
    if (kept !== undefined) {
      this.tally.finish(command);
      return kept;
    }
    const seen = await observe();
    if (key) this.#kept?.keep(key, seen);
    return seen;
  }

  /** Undefined for a run that is never kept. */
  #keyOf(tree: string, { command, env, fresh }: Probe): Promise<RunKey | undefined> | undefined {
    return tree === this.head || fresh ? undefined : this.#keyAbout([tree, env], command);
  }

  async #keyAbout(about: unknown, command: string): Promise<RunKey | undefined> {
    if (!this.#kept) return undefined;
    const { setup = "", results } = this.#options;
    const conditions = await Promise.all([command, setup].map((line) => {
      if (!this.#conditions.has(line)) this.#conditions.set(line, conditionsOf(line, this.trees));
      return this.#conditions.get(line);
    }));
    return { command, about: [about, conditions, results] };
  }

  /** Makes the scratch folder hold `tree`, set up. */
  async enter(tree: string): Promise<void> {
    if (tree === this.#current) return;
    const { setup, timeoutSeconds, jobs, progress } = this.#options;
    const say = (text: string): void => progress?.(`${this.tally.describe(jobs)} · ${text}`);
    say("Preparing the scratch tree");
    await this.#scratch.switchTo(tree, { recopyDependencies: setup !== undefined });
    this.#current = tree;
    this.#used = false;
    if (setup === undefined) return;
    say(`Setup: ${shorten(setup)}`);
    const run = await this.#check(tree, setup, timeoutSeconds);
    if (run.exit !== 0) this.#setups.set(tree, run);
    await this.#scratch.checkout.keepEdits();
  }

  #check(tree: string, command: string, timeoutSeconds: number, env?: Probe["env"]): Promise<CheckRun> {
    const log = join(this.#logs, `${tree.slice(0, 12)}-${shortHash(command)}.log`);
    const { setup, results = [] } = this.#options;
    const { top, prefix } = this.trees.repository;
    return runCheck(command, {
      cwd: this.#scratch.root,
      env: { ...this.#scratch.environment(), ...env },
      timeoutSeconds,
      results: command === setup ? undefined : { globs: results, root: join(top, prefix) },
      log,
    });
  }
}
