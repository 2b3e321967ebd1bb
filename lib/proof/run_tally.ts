import { count } from "../words.ts";

/** Counts the runs that are done and those that are expected, to tell someone who waits how long it will take. */
export class RunTally {
  readonly #expected = new Map<string, number>();
  readonly #ms = new Map<string, number>();
  #done = 0;

  /** Adds to the runs of a command that are still to come. `ms` is what one took at an earlier time. */
  expect(command: string, runs: number, ms?: number): void {
    this.#expected.set(command, Math.max(0, (this.#expected.get(command) ?? 0) + runs));
    if (ms && !this.#ms.has(command)) this.#ms.set(command, ms);
  }

  /** Makes sure that a run which is about to start is among those expected. */
  include(command: string): void {
    if (!this.#expected.get(command)) this.expect(command, 1);
  }

  /** `ms` is left out for a run that was kept, and so took no time. */
  finish(command: string, ms?: number): void {
    this.#done++;
    this.expect(command, -1);
    if (ms !== undefined) this.#ms.set(command, ms);
  }

  /** Such as `12 runs done, about 30 left (25 s)`. A command that has not run yet counts as an average one. */
  describe(jobs = 1): string {
    const sum = (amounts: Iterable<number>): number => [...amounts].reduce((total, next) => total + next, 0);
    const average = sum(this.#ms.values()) / this.#ms.size;
    const ms = sum(Array.from(this.#expected, ([command, runs]) => runs * (this.#ms.get(command) ?? average)));
    const left = sum(this.#expected.values());
    const seconds = Math.ceil(ms / 1000 / Math.min(jobs, left || 1));
    const time = seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    return `${count(this.#done, "run")} done, about ${left} left${this.#ms.size > 0 ? ` (${time})` : ""}`;
  }
}
