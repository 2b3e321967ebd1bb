import { cargo } from "./cargo.ts";
import { deno } from "./deno.ts";
import { go } from "./go.ts";
import { jest } from "./jest.ts";
import { isLoadError, showsOnlyLoadErrors } from "./load_errors.ts";
import { mocha } from "./mocha.ts";
import { node } from "./node.ts";
import { pytest } from "./pytest.ts";
import { countOf, type Reading, type Run, type Runner } from "./runner.ts";
import { splitLines, splitStreams, withoutLabel } from "./streams.ts";
import { toTestCase, withDistinctIds } from "./test_case.ts";
import type { TestReport } from "./test_report.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

const RUNNERS: readonly Runner[] = [cargo, deno, go, jest, mocha, node, pytest, unittest, vitest];

/** Reads what test runners said in a command's output. `cwd` is the absolute folder that it ran in. */
export function readTestOutput(output: string, cwd: string): TestReport {
  const streams = splitStreams(splitLines(output), (lines) => findRuns(lines).length > 0);
  const readings = streams.flatMap((stream) =>
    findRuns(stream.lines).map(({ runner, run }) => ({
      stream,
      run,
      runner: runner.name,
      ...runner.read(run),
    }))
  );
  const total = (count: "passed" | "failed" | "skipped") => readings.reduce((sum, next) => sum + next[count], 0);
  const tests = readings.flatMap((reading) =>
    withoutStrayPasses(reading).map((test) => toTestCase(test, reading.stream, cwd))
  );
  const failing = readings.filter(({ failed }) => failed > 0);
  return {
    runners: [...new Set(readings.map(({ runner }) => runner))],
    passed: total("passed"),
    failed: total("failed"),
    skipped: total("skipped"),
    tests: withDistinctIds(tests),
    onlyLoadErrors: failing.length > 0
      ? failing.every((reading) => failedOnlyToLoad(reading, reading.run))
      : showsOnlyLoadErrors(streams.flatMap(({ lines }) => lines).map(withoutLabel)),
  };
}

function findRuns(lines: readonly string[]): { runner: Runner; run: Run }[] {
  const summaries: { runner: Runner; at: number }[] = [];
  lines.forEach((line, at) => {
    const runner = line !== "" && RUNNERS.find((runner) => runner.isSummary(line, at, lines));
    if (runner) summaries.push({ runner, at });
  });
  return summaries.map(({ runner, at }, index) => ({
    runner,
    run: {
      before: lines.slice((summaries[index - 1]?.at ?? -1) + 1, at),
      summary: lines[at]!,
      after: lines.slice(at + 1, summaries[index + 1]?.at),
    },
  }));
}

/** Beside a list that names only some passes, the others would seem to have vanished. */
function withoutStrayPasses({ tests, passed }: Reading): Reading["tests"] {
  const isWhole = passed > 0 && countOf(tests, "passed") >= passed;
  return isWhole ? tests : tests.filter(({ status }) => status !== "passed");
}

function failedOnlyToLoad({ tests }: Reading, { before, after }: Run): boolean {
  const failures = tests.filter(({ status }) => status === "failed");
  if (failures.length === 0) return showsOnlyLoadErrors([...before, ...after]);
  return failures.every(({ loadError, error }) => loadError || isLoadError(error ?? ""));
}
