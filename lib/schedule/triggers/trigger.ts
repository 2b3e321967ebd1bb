// This folder tells each scheduler, such as cron, systemd or GitHub Actions, when to start `lc`.
import { dirname, join } from "node:path";
import { InputError } from "../../errors.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../limits.ts";
import { stateFolder } from "../../system/places.ts";
import { runTool, type ToolOptions } from "../../system/programs.ts";
import { selfArgv } from "../../system/self.ts";
import type { Schedule } from "../definition.ts";
import { machineId, registryFolder } from "../registry.ts";
import { fieldValues } from "../timing.ts";

/**
 * A trigger fires every quarter of an hour, and `tick` decides what is due. That catches up on missed slots
 * with any scheduler, and is on time in any zone, since zones differ by whole quarters of an hour.
 */
export const PERIOD_MINUTES = 15;

/** What to ask of the system's scheduler. */
export interface Trigger {
  id: string;
  /** One line that tells a reader what it is for. */
  title: string;
  argv: string[];
  /** The minutes of each hour at which it fires. */
  minutes: number[];
  log: string;
  /** A backstop for a tick that hangs; `lc` itself times each run. */
  limitSeconds: number;
}

export interface Scheduler {
  render(trigger: Trigger): string;
  /** Adds the trigger, or replaces its older self, and says what was installed. */
  install(trigger: Trigger): Promise<string>;
  uninstall(id: string): Promise<void>;
  isInstalled(id: string): boolean | Promise<boolean>;
}

export function triggerOf(schedule: Schedule): Trigger {
  const { name, root, cron, zone, timeout = DEFAULT_TIMEOUT_SECONDS } = schedule;
  // Schedulers do not pass on the variables that say where this machine's state is.
  const argv = [...selfArgv(), "schedule", "tick", "--state-home", dirname(stateFolder())];
  const unfit = argv.find((word) => /\p{Cc}/u.test(word));
  if (unfit) {
    throw new InputError(`Cannot put ${JSON.stringify(unfit)} in a trigger: it holds a control character`);
  }
  const offsets = new Set(fieldValues(cron).minutes.map((minute) => minute % PERIOD_MINUTES));
  return {
    id: machineId(schedule),
    title: `lc audit ${JSON.stringify(name)} (${cron}, ${zone}) of ${JSON.stringify(root)}`,
    argv,
    minutes: [...Array(60).keys()].filter((minute) => offsets.has(minute % PERIOD_MINUTES)),
    log: join(registryFolder(), "tick.log"),
    limitSeconds: 24 * 60 * 60 + timeout,
  };
}

/** Runs one of a scheduler's own tools, which has to succeed. */
export async function control(tool: string, args: string[], options?: ToolOptions): Promise<void> {
  const { exit, stderr } = await runTool(tool, args, options);
  if (exit === 0) return;
  throw new InputError(
    `Cannot run ${tool} ${args.join(" ")}: ${stderr.trim() || `exit ${exit}`}`,
    "Fix that, or choose another scheduler with --via",
  );
}
