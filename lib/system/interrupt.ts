import { Interrupted } from "../errors.ts";

const SIGNALS = Deno.build.os === "windows" ? ["SIGINT"] as const : ["SIGINT", "SIGTERM"] as const;
const waiting = new Set<(interrupted: Interrupted) => void>();
let listening = false;

const LISTENERS = SIGNALS.map((signal) => ({
  signal,
  listener(): void {
    const interrupted = new Interrupted(signal);
    if (waiting.size === 0) Deno.exit(interrupted.exitCode);
    for (const resolve of waiting) resolve(interrupted);
  },
}));

/** Runs `work` with a promise that settles on Ctrl-C or SIGTERM, so that it can end its children first. */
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
    // Deno 1 ignores a signal for good once its listener is removed, so there the listeners stay.
    if (waiting.size === 0 && !Deno.version.deno.startsWith("1.")) {
      LISTENERS.forEach(({ signal, listener }) => Deno.removeSignalListener(signal, listener));
      listening = false;
    }
  }
}
