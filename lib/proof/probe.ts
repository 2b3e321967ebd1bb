import { shorten } from "../words.ts";
import type { CheckRun } from "./check_run.ts";
import { RunTally } from "./run_tally.ts";

/** A command to run, and what to call it while it runs. */
export interface Probe {
  command: string;
  label: string;
  /**
   * The same command's passing run. This one may meet an old bug that hangs, so it gets ten times as long. Where that
   * run is one item's share, so is the result.
   */
  cutOffBy?: CheckRun;
  /** More variables for this run. */
  env?: Record<string, string>;
  /** It has to run now, as all do on head: no run of an earlier gate stands in for it. */
  fresh?: boolean;
}

export interface ProbeOptions {
  timeoutSeconds: number;
  /** How many commands run side by side. */
  jobs?: number;
  /** `--results`. */
  results?: readonly string[];
  progress?: (text: string) => void;
}

const SHORTEST_CUT_OFF_SECONDS = 30;

export function timeoutOf({ cutOffBy }: Probe, { timeoutSeconds }: ProbeOptions): number {
  return cutOffBy ? Math.min(timeoutSeconds, Math.max(SHORTEST_CUT_OFF_SECONDS, cutOffBy.ms / 100)) : timeoutSeconds;
}

/** The same for two probes that are one run. */
export function probeKey({ command, env }: Probe): string {
  return env ? JSON.stringify([command, env]) : command;
}

/** Runs each distinct command of `probes` once, `jobs` at a time, and gives a result for every probe. */
export async function runEach(
  probes: readonly Probe[],
  done: Map<string, CheckRun>,
  { jobs = 1, progress, tally = new RunTally() }: ProbeOptions & { tally?: RunTally },
  run: (probe: Probe) => Promise<CheckRun>,
): Promise<CheckRun[]> {
  const waiting = new Map(
    probes.filter((probe) => !done.has(probeKey(probe))).map((probe) => [probeKey(probe), probe]),
  );
  for (const { command } of waiting.values()) tally.include(command);
  const queue = waiting.entries();
  const worker = async (): Promise<void> => {
    for (const [key, probe] of queue) {
      progress?.(`${tally.describe(jobs)} · ${probe.label}: ${shorten(probe.command)}`);
      const result = await run(probe);
      done.set(key, result);
      tally.finish(probe.command, result.ms);
    }
  };
  const workers = await Promise.allSettled(Array.from({ length: Math.min(jobs, waiting.size) }, worker));
  for (const outcome of workers) if (outcome.status === "rejected") throw outcome.reason;
  return probes.map((probe) => done.get(probeKey(probe))!);
}
