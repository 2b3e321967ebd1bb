import { sleep } from "../../system/clock.ts";
import { isDue, readRegistry } from "../registry.ts";
import type { TickEvent } from "./run_due.ts";

const PAUSE_MS = 10_000;

/** Runs each schedule on this machine that is due, once however many slots it has missed. */
export async function* tick(): AsyncGenerator<TickEvent> {
  const { registrations, damaged } = readRegistry();
  for (const problem of damaged) yield { problem };
  for (const registration of registrations.filter(isDue)) {
    const event = await (await import("./run_due.ts")).runDue(registration);
    if (event) yield event;
  }
}

/** Ticks for good. A problem that lasts from one tick to the next is given only once. */
export async function* keepTicking(tickOnce = tick, pauseMs = PAUSE_MS): AsyncGenerator<TickEvent> {
  for (let told: string[] = [];; await sleep(pauseMs)) {
    const problems: string[] = [];
    for await (const event of tickOnce()) {
      if ("problem" in event) problems.push(event.problem);
      if (!("problem" in event && told.includes(event.problem))) yield event;
    }
    told = problems;
  }
}
