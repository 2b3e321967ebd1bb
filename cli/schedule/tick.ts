import { parse, resolve } from "node:path";
import type { TickEvent } from "../../lib/schedule/audit/run_due.ts";
import { keepTicking, tick } from "../../lib/schedule/audit/tick.ts";
import { stateFolder } from "../../lib/system/places.ts";
import type { Io } from "../io.ts";

export async function tickOnce(io: Io, { stateHome }: { stateHome?: string }): Promise<void> {
  if (stateHome && resolve(stateHome, "lc") !== stateFolder()) {
    Deno.env.set("XDG_STATE_HOME", resolve(stateHome));
  }
  await showEvents(io, tick());
}

export async function tickForever(io: Io): Promise<void> {
  // It may outlive the folder that it was started in.
  Deno.chdir(parse(stateFolder()).root);
  io.err("Running this machine's schedules as they fall due. Stop with Ctrl-C.");
  await showEvents(io, keepTicking());
}

async function showEvents(io: Io, events: AsyncIterable<TickEvent>): Promise<void> {
  for await (const event of events) {
    if ("problem" in event) io.err(`lc: ${event.problem}`, "red");
    else (await import("./change.ts")).showRun(io, event.outcome);
  }
  // The exit code says that it ticked. What the runs found goes to `--notify`, `list` and the reports.
  io.exitCode = 0;
}
