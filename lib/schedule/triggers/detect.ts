import { findProgram, runTool } from "../../system/programs.ts";
import type { Via } from "../choices.ts";

/** The scheduler that this machine has. */
export async function detectScheduler(): Promise<Via> {
  if (Deno.build.os === "darwin") return "launchd";
  if (Deno.build.os === "windows") return "schtasks";
  // Containers often have systemctl, and no manager for it to talk to.
  const answer = findProgram("systemctl") && await runTool("systemctl", ["--user", "show-environment"]);
  if (answer && answer.exit === 0) return "systemd";
  return findProgram("crontab") ? "cron" : "none";
}
