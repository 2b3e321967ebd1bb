import { InputError } from "../errors.ts";

/** The time that records and schedules go by; `LOOP_NOW` overrides it. */
export function now(): Date {
  const override = Deno.env.get("LOOP_NOW");
  if (!override) return new Date();
  const time = new Date(override);
  if (Number.isNaN(time.getTime())) {
    throw new InputError(
      `Cannot read LOOP_NOW "${override}": expected ISO 8601, such as 2027-01-04T12:00:00Z`,
    );
  }
  return time;
}

/** Waits for `promise`, but no longer than `ms`; then gives undefined. */
export async function within<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  const late = Promise.withResolvers<undefined>();
  // A longer delay overflows the timer, which then fires at once.
  const timer = setTimeout(() => late.resolve(undefined), Math.min(ms, 2 ** 31 - 1));
  try {
    return await Promise.race([promise, late.promise]);
  } finally {
    clearTimeout(timer);
  }
}

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Milliseconds since 1970 as they really pass, whatever `LOOP_NOW` says. */
export function realTime(): number {
  return Date.now();
}

/** The `realTime` at which this process began. */
export function processBegan(): number {
  return Date.now() - performance.now();
}

/** Gives a function that tells the milliseconds since this call. */
export function stopwatch(): () => number {
  const began = performance.now();
  return () => performance.now() - began;
}
