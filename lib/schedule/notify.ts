import type { Finding } from "../finding.ts";
import { runCommand } from "../system/run.ts";
import { printable, tail } from "../words.ts";
import type { Status } from "./delta.ts";
import type { ScheduleRef } from "./registry.ts";
import { warning } from "./rules.ts";

const TIMEOUT_SECONDS = 5 * 60;

/** Runs a `--notify` command with the summary as its input, and gives a warning if it fails. */
export async function notify(
  command: string,
  { root, name }: ScheduleRef,
  status: Status,
  summary: string,
): Promise<Finding[]> {
  const { exit, timedOut, output } = await runCommand(command, {
    cwd: root,
    stdin: `${printable(summary)}\n`,
    env: { LOOP_SCHEDULE: name, LOOP_STATUS: status },
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  if (exit === 0) return [];
  const message = `The --notify command ${timedOut ? "timed out" : `exited ${exit}`}`;
  const failure = warning("notify-failed", message, "Mend it, and pass on this run's report yourself");
  return [{ ...failure, detail: tail(output) || undefined }];
}
