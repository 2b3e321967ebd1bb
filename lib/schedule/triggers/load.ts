import type { SchedulerName } from "../choices.ts";
import type { Scheduler } from "./trigger.ts";

export async function loadScheduler(name: SchedulerName): Promise<Scheduler> {
  switch (name) {
    case "cron":
      return (await import("./cron.ts")).cron;
    case "systemd":
      return (await import("./systemd.ts")).systemd;
    case "launchd":
      return (await import("./launchd.ts")).launchd;
    case "schtasks":
      return (await import("./schtasks.ts")).schtasks;
  }
}
