import { sleep } from "../../lib/system/clock.ts";
import { runTool } from "../../lib/system/programs.ts";

export async function until(condition, seconds = 30) {
  for (let waited = 0; !await condition(); waited += 20) {
    if (waited > seconds * 1000) throw new Error(`Still not true after ${seconds} s: ${condition}`);
    await sleep(20);
  }
}

/** A zombie counts as ended, since a container may have nothing that reaps it. */
export async function isRunning(pid) {
  return /^[^Z]/.test((await runTool("ps", ["-o", "stat=", "-p", pid.trim()])).stdout.trim());
}
