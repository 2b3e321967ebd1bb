import { now } from "../system/clock.ts";
import { readRegistry, type Registration } from "./registry.ts";
import type { RunOutcome } from "./run.ts";

/** A run that took place, or what kept one from taking place. */
export type TickEvent = { outcome: RunOutcome } | { problem: string };

export function isDue({ due }: Registration): boolean {
  return new Date(due) <= now();
}

/** Runs each schedule on this machine that is due, once however many slots it has missed. */
export async function* tick(): AsyncGenerator<TickEvent> {
  const { registrations, damaged } = readRegistry();
  for (const problem of damaged) yield { problem };
  for (const registration of registrations.filter(isDue)) {
    const event = await (await import("./run_due.ts")).runDue(registration);
    if (event) yield event;
  }
}
