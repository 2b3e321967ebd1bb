import { shorten } from "../words.ts";
import type { CheckRun } from "./check_run.ts";

/** A command to run, and what to call it while it runs. */
export interface Probe {
  command: string;
  label: string;
  /** The same command's passing run. This one may meet an old bug that hangs, so it gets ten times as long. */
  cutOffBy?: CheckRun;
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

/** Runs each distinct command of `probes` once, `jobs` at a time, and gives a result for every probe. */
export async function runEach(
  probes: readonly Probe[],
  done: Map<string, CheckRun>,
  options: ProbeOptions,
  run: (probe: Probe) => Promise<CheckRun>,
): Promise<CheckRun[]> {
  const waiting = [
    ...new Map(probes.filter(({ command }) => !done.has(command)).map((probe) => [probe.command, probe]))
      .values(),
  ];
  const queue = waiting.entries();
  const worker = async (): Promise<void> => {
    for (const [at, probe] of queue) {
      options.progress?.(`${probe.label} (${at + 1}/${waiting.length}): ${shorten(probe.command)}`);
      done.set(probe.command, await run(probe));
    }
  };
  const workers = await Promise.allSettled(
    Array.from({ length: Math.min(options.jobs ?? 1, waiting.length) }, worker),
  );
  for (const outcome of workers) if (outcome.status === "rejected") throw outcome.reason;
  return probes.map(({ command }) => done.get(command)!);
}
