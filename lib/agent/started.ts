import { InputError } from "../errors.ts";
import type { RunResult } from "../system/run.ts";
import { tail } from "../words.ts";

/** Refuses an agent's command that the shell could not start, which no further try would fix. */
export function requireStarted({ exit, output }: RunResult, hint = "Fix the agent's command"): void {
  if (exit !== 126 && exit !== 127) return;
  throw new InputError(`Cannot start the agent: ${tail(output, 3) || `exit ${exit}`}`, hint);
}
