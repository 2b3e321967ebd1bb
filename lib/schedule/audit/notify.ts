import type { Finding } from "../../finding.ts";
import { judge } from "../../rule.ts";
import { runCommand } from "../../system/run.ts";
import { printable } from "../../words.ts";
import type { RunStatus } from "../delta.ts";
import type { ScheduleRef } from "../registry.ts";
import { NOTIFICATION_RULES } from "../rules.ts";

const TIMEOUT_SECONDS = 5 * 60;

/** Runs a `--notify` command with the summary as its input, and gives a warning if it fails. */
export async function notify(
  command: string,
  { root, name }: ScheduleRef,
  status: RunStatus,
  summary: string,
): Promise<Finding[]> {
  const { exit, timedOut, output } = await runCommand(command, {
    cwd: root,
    stdin: `${printable(summary)}\n`,
    env: { LOOP_SCHEDULE: name, LOOP_STATUS: status },
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  return judge(NOTIFICATION_RULES, { name, exit, timedOut, output });
}
