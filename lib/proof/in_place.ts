import { join } from "node:path";
import { shortHash } from "../system/hash.ts";
import { type CheckRun, runCheck } from "./check_run.ts";
import { type Probe, type ProbeOptions, runEach, timeoutOf } from "./probe.ts";

/** Runs commands in the user's own tree. No run is kept. */
export function runInPlace(
  probes: readonly Probe[],
  cwd: string,
  logs: string | undefined,
  options: ProbeOptions,
): Promise<CheckRun[]> {
  return runEach(probes, new Map(), options, (probe) =>
    runCheck(probe.command, {
      cwd,
      // Python would miss an edit of the same size in the same second as its cache.
      env: { PYTHONDONTWRITEBYTECODE: "1" },
      timeoutSeconds: timeoutOf(probe, options),
      results: { globs: options.results ?? [], root: cwd },
      log: logs && join(logs, `${shortHash(probe.command)}.log`),
    }));
}
