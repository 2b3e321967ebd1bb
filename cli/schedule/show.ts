import type { Finding } from "../../lib/finding.ts";
import { type Delta, exitCodeOf } from "../../lib/schedule/delta.ts";
import type { Io } from "../io.ts";

export function showWarnings(io: Io, warnings: readonly Finding[]): void {
  for (const warning of warnings) io.finding(warning, "warning");
}

/** Prints a difference, as text or as JSON, and sets the exit code that goes with it. */
export function showDelta(io: Io, delta: Delta, result: string | object): void {
  io.exitCode = exitCodeOf(delta);
  if (typeof result !== "string") return io.json(result);
  if (delta.status === "failed") io.err(result, "red");
  else io.out(result);
  showWarnings(io, delta.warnings);
}
