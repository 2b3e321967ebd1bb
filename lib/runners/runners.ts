import { bun } from "./bun.ts";
import { cargo } from "./cargo.ts";
import { ctest } from "./ctest.ts";
import { deno } from "./deno.ts";
import { go } from "./go.ts";
import { jest } from "./jest.ts";
import { junitConsole } from "./junit_console.ts";
import { minitest } from "./minitest.ts";
import { mocha } from "./mocha.ts";
import { nextest } from "./nextest.ts";
import { node } from "./node.ts";
import { phpunit } from "./phpunit.ts";
import { playwright } from "./playwright.ts";
import { pytest } from "./pytest.ts";
import { rspec } from "./rspec.ts";
import type { Runner } from "./runner.ts";
import { testUnit } from "./test_unit.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

/**
 * To add a runner, write its file and list it here. Then put a small project in `fixtures/runners/projects/`, list its
 * commands in `tests/runners/recordings.ts`, and record their output with `tests/runners/record.ts`.
 */
export const RUNNERS: readonly Runner[] = [
  bun,
  cargo,
  ctest,
  deno,
  go,
  jest,
  junitConsole,
  minitest,
  mocha,
  nextest,
  node,
  phpunit,
  playwright,
  pytest,
  rspec,
  testUnit,
  unittest,
  vitest,
];

/** The variables to change for a check, so that its runner says all that can be read. */
export function runnerEnvironment(current: Readonly<Record<string, string>>): Record<string, string> {
  return Object.assign({}, ...RUNNERS.map((runner) => runner.environment?.(current)));
}
