export type TestStatus = "passed" | "failed" | "skipped";

/** Why a test or a script failed. Paths are from the folder that the command ran in. */
export interface Failure {
  /** `path:line` of the assertion, or of the error. */
  place?: string;
  /** What the runner said, without stack frames or quoted source. It can have several lines, or be empty. */
  message: string;
  /** Both are given, and only where the output says which value is which. */
  expected?: string;
  actual?: string;
}

/** One test that a runner named. */
export interface TestCase {
  /**
   * The same for the same test in every run, whatever its status, the folder or the way of selecting it,
   * and distinct within a report. Node and Mocha tell only a failure's file, so their ids hold none:
   * to compare the failures of two different commands, compare `file` as well.
   */
  id: string;
  /** The test's own name, without its class, suites or parameters. */
  name: string;
  /** The classes or suites around it, outermost first. */
  parents: string[];
  /** What tells it from the other cases of the same test, such as `[small]`. */
  parameters?: string;
  /** Its file, from the folder that the command ran in, where the output tells. */
  file?: string;
  status: TestStatus;
  /** It stands for a file or package that did not load or compile, or a test that does not exist. */
  loadError?: boolean;
  /** Given for every test that failed. */
  failure?: Failure;
}

/** What recognised test runners said in one command's output, added up. */
export interface TestReport {
  /** The runners that printed a summary. With none, only the exit code speaks. */
  runners: string[];
  passed: number;
  failed: number;
  /** Also tests that are expected to fail, pending or to do. */
  skipped: number;
  /**
   * Failures are nearly always named; passes only where a run lists them all. A test with subtests
   * is given as its subtests.
   */
  tests: TestCase[];
  /**
   * Something failed, and no assertion was seen to: all that went wrong was loading, compiling, finding a
   * file or test asked for by name, or calling something that does not exist. An empty filter is no error.
   */
  onlyLoadErrors: boolean;
  /** Some of it was read from result files. */
  isFromFiles?: boolean;
  /** `passed` counts whole packages, since a runner that has no totals of its own listed no pass. */
  countsPackages?: boolean;
  /** That runner announced each test as it began, so it would have listed a pass. */
  announcesTests?: boolean;
}
