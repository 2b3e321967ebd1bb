export type TestStatus = "passed" | "failed" | "skipped";

/** One test that a runner named. */
export interface TestCase {
  /** The same for the same test in every run, whatever the folder, verbosity or way of selecting it. */
  id: string;
  /** The test's own name, without its class or suites. */
  name: string;
  /** The classes or suites around it, outermost first. */
  parents: string[];
  /** Its file, from the folder that the command ran in, where the output tells. */
  file?: string;
  status: TestStatus;
  /** It stands for a file or package that did not load or compile, or a test that does not exist. */
  loadError?: boolean;
}

/** What recognised test runners said in one command's output, added up. */
export interface TestReport {
  /** The runners that printed a summary. With none, only the exit code speaks. */
  runners: string[];
  passed: number;
  failed: number;
  /** Also tests that are expected to fail, pending or to do. */
  skipped: number;
  /** Failures are nearly always named; passes only where the runner lists them. */
  tests: TestCase[];
  /** Something failed, and all that failed was loading, compiling or finding a test: no assertion was seen to fail. */
  onlyLoadErrors: boolean;
}
