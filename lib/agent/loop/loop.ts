// This folder is `lc loop`, which starts an agent afresh each round until the gate passes.
import { join } from "node:path";
import { Interrupted } from "../../errors.ts";
import { gateJob } from "../../gate/gate.ts";
import type { GateResult } from "../../result.ts";
import { isJobFolder, openForStep, openJob } from "../../job/find.ts";
import type { Job } from "../../job/job.ts";
import { recordMetric } from "../../job/metric.ts";
import { statusOf } from "../../job/status.ts";
import { DEFAULT_REVIEW_SECONDS } from "../../limits.ts";
import { stopwatch, within } from "../../system/clock.ts";
import { withInterrupt } from "../../system/interrupt.ts";
import { runCommand } from "../../system/run.ts";
import { count, listSome, tail } from "../../words.ts";
import { currentPause } from "../pause.ts";
import { advance, type ItemProgress, progressOf } from "../progress.ts";
import { dueForReview, review } from "../review/review.ts";
import { requireStarted } from "../started.ts";
import { formatDuration } from "../../duration.ts";
import { notesIn, roundPrompt } from "./prompt.ts";
import { type Budget, LOOP_DEFAULTS, type LoopEnding, type LoopOptions, type LoopResult, type Round } from "./terms.ts";

const LONGEST_WAIT_SECONDS = 600;

class Loop {
  readonly #options: LoopOptions;
  readonly #budget: Budget;
  readonly #elapsed = stopwatch();
  /** Pinned at the start, so that an agent cannot pass by freezing an easier job in its place. */
  readonly #seal: string;
  readonly #rounds: Round[] = [];
  #notes: string[] = [];
  #job: Job;
  #furthest: ItemProgress;
  #gate: GateResult | undefined;
  /** The items of which the reviewer recorded no challenge, however often it was asked. */
  #unreviewed: string[] = [];

  constructor(job: Job, options: LoopOptions) {
    this.#options = options;
    this.#budget = { ...LOOP_DEFAULTS, ...options.budget };
    this.#seal = job.seal;
    this.#job = job;
    this.#furthest = progressOf(job);
  }

  async run(): Promise<LoopResult> {
    await this.#checkProgress();
    for (;;) {
      const ending = this.#ending();
      if (ending) {
        const { job, total, remaining } = statusOf(this.#job);
        return {
          passed: ending.ended === "passed",
          ...ending,
          job,
          total,
          remaining,
          rounds: this.#rounds,
          gate: this.#gate,
        };
      }
      await this.#backOff();
      if (this.#secondsLeft > 0) await this.#round();
    }
  }

  async record(decision: string): Promise<void> {
    if (!isJobFolder(this.#job.folder)) return;
    await recordMetric(this.#job, "loop", {
      rounds: this.#rounds.length,
      failed_rounds: this.#rounds.filter(({ exit }) => exit !== 0).length,
      items_advanced: new Set(this.#rounds.flatMap(({ advanced }) => advanced)).size,
      items_left: statusOf(this.#job).remaining.length,
      seconds: Math.round(this.#elapsed() / 1000),
    }, decision);
  }

  get #secondsLeft(): number {
    return this.#budget.maxSeconds - this.#elapsed() / 1000;
  }

  /** How many of the last rounds in a row advanced nothing and pass `test`. */
  #idleRounds(test: (round: Round) => boolean = () => true): number {
    return this.#rounds.length - 1 -
      this.#rounds.findLastIndex((round) => round.advanced.length > 0 || !test(round));
  }

  #ending(): LoopEnding | undefined {
    const { maxRounds, maxSeconds, stall } = this.#budget;
    if (this.#unreviewed.length > 0) {
      return { ended: "unreviewed", why: `the reviewer recorded no challenge of ${listSome(this.#unreviewed)}` };
    }
    if (this.#gate?.passed) return { ended: "passed", why: "the gate passed" };
    const pause = currentPause(this.#job.folder);
    if (pause) return { ended: "paused", why: `paused for a person: ${pause.reason}` };
    if (this.#secondsLeft <= 0) {
      return { ended: "max-time", why: `the time budget of ${formatDuration(maxSeconds)} is spent` };
    }
    if (this.#idleRounds() >= stall) {
      return { ended: "stalled", why: `stalled: no item advanced in ${count(stall, "round")}` };
    }
    if (this.#rounds.length < maxRounds) return undefined;
    return { ended: "max-rounds", why: `the budget of ${count(maxRounds, "round")} is spent` };
  }

  /** An agent that fails and gets nowhere has often met a rate limit, which passes only with time. */
  async #backOff(): Promise<void> {
    const failures = this.#idleRounds(({ exit }) => exit !== 0);
    if (failures === 0) return;
    const { retrySeconds } = this.#budget;
    const growing = Math.min(
      retrySeconds * 2 ** (failures - 1),
      Math.max(retrySeconds, LONGEST_WAIT_SECONDS),
    );
    const seconds = Math.min(growing, this.#secondsLeft);
    this.#options.onWait?.(seconds);
    await withInterrupt((signal) => within(seconds * 1000, signal));
  }

  async #round(): Promise<void> {
    const { command, progress, onOutput, onRound } = this.#options;
    const number = this.#rounds.length + 1;
    const log = join(this.#job.state, "logs", `round-${number}.log`);
    progress?.(`round ${number}: the agent is at work; its output is in ${log}`);
    const run = await runCommand(command, {
      cwd: this.#job.root,
      stdin: roundPrompt(this.#job, number, this.#gate, this.#notes),
      // The stop hook would keep one context going, and a fresh one each round is the point of the loop.
      env: { LOOP_JOB: this.#job.folder, LOOP_ROUND: String(number), LOOP_HOOK: "off" },
      timeoutSeconds: Math.min(this.#budget.roundSeconds, this.#secondsLeft),
      log,
      onOutput,
    });
    this.#notes = [...new Set([...this.#notes, ...notesIn(run.output)])];
    const advanced = await this.#checkProgress();
    if (number === 1 && advanced.length === 0) requireStarted(run);
    const { total, remaining } = statusOf(this.#job);
    const { exit, timedOut, ms } = run;
    const round = {
      number,
      exit,
      timedOut,
      ms,
      advanced,
      left: remaining.length,
      total,
      log,
      gatePassed: this.#gate?.passed,
    };
    this.#rounds.push(round);
    onRound?.(round, tail(run.output, 5));
  }

  /** Reads the job again, and runs the gate where no item is left. */
  async #runGate(): Promise<void> {
    const { cwd, progress } = this.#options;
    const { folder } = this.#job;
    this.#job = openJob({ cwd }, folder);
    const due = statusOf(this.#job).remaining.length === 0 && !currentPause(folder);
    this.#gate = due ? await gateJob({ job: folder, cwd }, () => ({ seal: this.#seal, progress })) : undefined;
    // The gate records a challenge whose outcome has changed.
    if (this.#gate) this.#job = openJob({ cwd }, folder);
  }

  /** Reviews are paid for, so they wait until the gate has nothing else to say. */
  async #review(command: string): Promise<void> {
    if (!this.#gate?.findings.every(({ code }) => code === "not-reviewed")) return;
    const { cwd, progress, onReviewed } = this.#options;
    const { folder } = this.#job;
    let due = dueForReview(this.#job);
    if (due.length === 0) return;
    for (let tries = 0; due.length > 0 && tries < this.#budget.stall && this.#secondsLeft > 0; tries++) {
      const timeoutSeconds = Math.min(DEFAULT_REVIEW_SECONDS, this.#budget.roundSeconds, this.#secondsLeft);
      await review({ job: folder, cwd, command, timeoutSeconds, progress, onReviewed });
      due = dueForReview(openJob({ cwd }, folder));
    }
    await this.#runGate();
    if (statusOf(this.#job).remaining.length === 0) this.#unreviewed = due;
  }

  /** Runs the gate and the reviews that are due, and gives the items that have advanced. */
  async #checkProgress(): Promise<string[]> {
    await this.#runGate();
    if (this.#options.reviewer) await this.#review(this.#options.reviewer);
    const { advanced, furthest } = advance(this.#furthest, progressOf(this.#job, this.#gate));
    this.#furthest = furthest;
    return advanced;
  }
}

/** Starts an agent afresh, round after round, until the gate passes or there is a reason to stop. */
export async function runLoop(options: LoopOptions): Promise<LoopResult> {
  const loop = new Loop(openForStep(options), options);
  try {
    const result = await loop.run();
    await loop.record(result.why);
    return result;
  } catch (error) {
    if (error instanceof Interrupted) await loop.record(error.message);
    throw error;
  }
}
