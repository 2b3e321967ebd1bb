// How a test runner is told to do what `lc` needs of it.
import { escapeRegExp } from "../words.ts";
import type { Hook } from "./hooks.ts";
import { MOCHA_HOOK } from "./mocha_hook.ts";
import { PYTHON_HOOK } from "./python_hook.ts";
import type { TestReport } from "./test_report.ts";

/** Flags for a runner that reads more of them from a variable. */
type Setting = [variable: string, flags: string];

interface Controls {
  /** The flag without which it only counts the tests that pass. */
  namesPasses?: string;
  /** Has it run every test that it can load, whatever fails. */
  goesOn?: Setting;
  /** Has a runner with no hook stop at the first failure. A string is a flag for its command line. */
  stopsEarly?: Setting | string;
  /** The argument with which such a runner runs one test file, given by its absolute path. */
  picksFile?(path: string): string;
  hook?: Hook;
  loadsHook?: Setting;
}

/** By the runner's name in a report. */
const CONTROLS: Record<string, Controls> = {
  "cargo": { namesPasses: "-- --format=pretty" },
  "deno": { namesPasses: "--reporter=pretty", stopsEarly: "--fail-fast", picksFile: String },
  "go": { namesPasses: "-v", stopsEarly: ["GOFLAGS", "-failfast -count=1"] },
  "jest": { namesPasses: "--verbose", stopsEarly: "--bail=1", picksFile: (path) => `${escapeRegExp(path)}$` },
  "junit-console": { namesPasses: "--details=tree" },
  "minitest": { namesPasses: "-v" },
  "mocha": { namesPasses: "--reporter=spec", hook: MOCHA_HOOK },
  "phpunit": { namesPasses: "--testdox" },
  "playwright": { namesPasses: "--reporter=list" },
  "pytest": {
    // `-v` would only undo a `-q`.
    namesPasses: "-rA",
    goesOn: ["PYTEST_ADDOPTS", "--continue-on-collection-errors --maxfail=0"],
    hook: PYTHON_HOOK,
    loadsHook: ["PYTEST_ADDOPTS", "-p sitecustomize -W ignore::pytest.PytestAssertRewriteWarning"],
  },
  "unittest": { namesPasses: "-v", hook: PYTHON_HOOK },
  "vitest": { namesPasses: "--reporter=verbose", stopsEarly: "--bail=1", picksFile: String },
};

/** Those of the report's runner. Where several ran, there are none. */
export function controlsOf({ runners: [runner = "", another] }: TestReport): Controls {
  return another === undefined && CONTROLS[runner] || {};
}

export function variableWithFlags(
  [variable, flags]: Setting,
  current: Readonly<Record<string, string>>,
): Record<string, string> {
  return { [variable]: `${current[variable] ?? ""} ${flags}`.trim() };
}
