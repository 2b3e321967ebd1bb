import { Interrupted } from "../errors.ts";
import { exists } from "./files.ts";

const SIGNALS = Deno.build.os === "windows" ? ["SIGINT"] as const : ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const waiting = new Set<(interrupted: Interrupted) => void>();
let listening = false;
let keepsListening = false;
let ignoresHangUps = false;

/** Linux tells, unless Deno 2 has set its own handler by now. Bash and zsh name the program that they started. */
function isUnderNohup(): boolean {
  const status = "/proc/self/status";
  return /\/nohup$/.test(Deno.env.get("_") ?? "") ||
    (exists(status) && /^SigIgn:.*[13579bdf]$/m.test(Deno.readTextFileSync(status)));
}

const LISTENERS = SIGNALS.map((signal) => ({
  signal,
  listener(): void {
    if (signal === "SIGHUP" && ignoresHangUps) return;
    const interrupted = new Interrupted(signal);
    if (waiting.size === 0) Deno.exit(interrupted.exitCode);
    for (const resolve of waiting) resolve(interrupted);
  },
}));

/**
 * For a process that is `lc`'s own. Removing a listener loses a signal that is on its way, and on Deno 1 every later
 * one. A program that only imports `lc` gets its signals back after each command.
 */
export function keepListening(): void {
  keepsListening = true;
  ignoresHangUps = isUnderNohup();
}

/** Runs `work` with a promise that settles on Ctrl-C, SIGTERM or SIGHUP, so that it can end its children first. */
export async function withInterrupt<T>(work: (interrupted: Promise<Interrupted>) => Promise<T>): Promise<T> {
  const { promise, resolve } = Promise.withResolvers<Interrupted>();
  if (!listening) LISTENERS.forEach(({ signal, listener }) => Deno.addSignalListener(signal, listener));
  listening = true;
  let arrived: Interrupted | undefined;
  const notify = (interrupted: Interrupted): void => resolve(arrived = interrupted);
  waiting.add(notify);
  try {
    const result = await work(promise);
    // It may have come while `work` was clearing up, and no longer looking.
    if (arrived) throw arrived;
    return result;
  } finally {
    waiting.delete(notify);
    if (waiting.size === 0 && !keepsListening) {
      LISTENERS.forEach(({ signal, listener }) => Deno.removeSignalListener(signal, listener));
      listening = false;
    }
  }
}
