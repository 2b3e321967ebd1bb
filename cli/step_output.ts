import type { Step } from "../lib/steps/step.ts";
import { quoteLines } from "../lib/words.ts";
import type { Io } from "./io.ts";

export function printWarnings(warnings: readonly string[], io: Io): void {
  for (const warning of warnings) io.err(`warning: ${warning}`, "yellow");
}

export function printStep(
  step: Step,
  json: boolean | undefined,
  io: Io,
  details: readonly string[] = [],
): void {
  if (step.output) io.err(quoteLines(step.output), "dim");
  printWarnings(step.warnings, io);
  if (json) return io.json(step);
  io.out([step.summary, ...details, io.next(step.next)].join("\n"));
}
