import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { findProgram } from "./programs.ts";

/** The argument vector that starts this `lc` again, from any folder and with any `PATH`. */
export function selfArgv(): string[] {
  // Deno 1 has no such flag, and only ever runs `lc` compiled.
  const compiled = Deno.build.standalone ?? true;
  if (compiled) return [lastingPath("lc")];
  return [lastingPath("deno"), "run", "-A", fileURLToPath(Deno.mainModule)];
}

/** A package manager's link on `PATH` outlives the versioned file that it points to. */
function lastingPath(name: string): string {
  const link = findProgram(name);
  const running = Deno.execPath();
  return link && Deno.realPathSync(link) === Deno.realPathSync(running) ? resolve(link) : running;
}
