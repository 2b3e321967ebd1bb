import { parse, resolve } from "node:path";
import { tick } from "../../lib/schedule/tick.ts";
import { sleep } from "../../lib/system/clock.ts";
import { stateFolder } from "../../lib/system/places.ts";
import type { Io } from "../io.ts";

const PAUSE_MS = 10_000;

export async function tickOnce(io: Io, { stateHome }: { stateHome?: string }): Promise<void> {
  if (stateHome && resolve(stateHome, "lc") !== stateFolder()) {
    Deno.env.set("XDG_STATE_HOME", resolve(stateHome));
  }
  await showTick(io, []);
}

export async function tickForever(io: Io): Promise<never> {
  // It may outlive the folder that it was started in.
  Deno.chdir(parse(stateFolder()).root);
  io.err("Running this machine's schedules as they fall due. Stop with Ctrl-C.");
  for (let told: string[] = [];; await sleep(PAUSE_MS)) told = await showTick(io, told);
}

/** Gives the tick's problems, and prints those that are not among `told`. */
async function showTick(io: Io, told: readonly string[]): Promise<string[]> {
  const problems: string[] = [];
  for await (const event of tick()) {
    if ("problem" in event) {
      problems.push(event.problem);
      if (!told.includes(event.problem)) io.err(`lc: ${event.problem}`, "red");
    } else (await import("./change.ts")).showRun(io, event.outcome);
  }
  // The exit code says that it ticked. What the runs found goes to `--notify`, `list` and the reports.
  io.exitCode = 0;
  return problems;
}
