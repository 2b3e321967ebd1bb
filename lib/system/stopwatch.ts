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
