// How a test runner is told to do what `lc` needs of it. Runners go by their names in a report.
import type { TestReport } from "./test_report.ts";

interface Controls {
  /** The flag without which it only counts the tests that pass. */
  namesPasses?: string;
  /** A variable that holds more flags, and the flags with which it goes on after a failure. */
  goesOn?: [variable: string, flags: string];
}

const CONTROLS: Record<string, Controls> = {
  "cargo": { namesPasses: "-- --format=pretty" },
  "deno": { namesPasses: "--reporter=pretty" },
  "go": { namesPasses: "-v" },
  "jest": { namesPasses: "--verbose" },
  "junit-console": { namesPasses: "--details=tree" },
  "minitest": { namesPasses: "-v" },
  "mocha": { namesPasses: "--reporter=spec" },
  "phpunit": { namesPasses: "--testdox" },
  "playwright": { namesPasses: "--reporter=list" },
  // `-v` would only undo a `-q`.
  "pytest": { namesPasses: "-rA", goesOn: ["PYTEST_ADDOPTS", "--continue-on-collection-errors --maxfail=0"] },
  "unittest": { namesPasses: "-v" },
  "vitest": { namesPasses: "--reporter=verbose" },
};

export function flagThatNamesPasses(runner: string): string | undefined {
  return CONTROLS[runner]?.namesPasses;
}

/** The variables with which the runners of this report run every test that they can load. */
export function toRunAllTests({ runners }: TestReport): Record<string, string> | undefined {
  const settings = runners.flatMap((runner) => CONTROLS[runner]?.goesOn ? [CONTROLS[runner].goesOn] : []);
  if (settings.length === 0) return undefined;
  return Object.fromEntries(settings.map(([name, flags]) => [name, `${Deno.env.get(name) ?? ""} ${flags}`.trim()]));
}
