// Code that `--deep` loads into a test runner. It notes which test leaves which marks, picks tests, and stops at the
// first failure. The variable `LC_HOOK` holds its orders, and it removes that, so that a run inside a test is left alone.

/** What a hook is told. A test goes by its key, which only the hook reads. */
export interface HookOrders {
  /** The folder of marks. After each test, they are moved into `MARKS_BY_TEST` there, as lines of `[key, numbers]`. */
  marks?: string;
  /** A JSON file with the keys of the tests to run. */
  only?: string;
  stopEarly?: boolean;
  /** A JSON file with the titles of the tests to run, all of them, whatever fails. */
  titles?: string;
  /** A JSON file of `HookedMutant`s to try in this one process, in place of the usual run. */
  mutants?: string;
}

export interface HookedMutant {
  path: string;
  /** The file's text with the mutant, and without it. */
  text: string;
  control: string;
  /** The keys of the tests to run; all where there are none. */
  only: string[];
}

export interface Hook {
  file: string;
  text: string;
  /** Whether it knows the orders `mutants` and `titles`. */
  takesAllOrders?: boolean;
  /** The variables that load it from `folder`, given those that are set. */
  load(folder: string, current: Readonly<Record<string, string>>): Record<string, string>;
}

export const MARKS_BY_TEST = "by-test.jsonl";

/** What the order `mutants` saw of one. It is `unsure` where it was not loaded, or a failure did not come again. */
export type HookedResult = "killed" | "passed" | "unsure";

/** The results of the first mutants. A hook prints them all after each, since the next may end the process. */
export function hookedResults(output: string): HookedResult[] {
  const [, results] = [...output.matchAll(/^\[lc mutants ([a-z,]+)\]$/gm)].at(-1) ?? [];
  return results?.split(",") as HookedResult[] ?? [];
}
