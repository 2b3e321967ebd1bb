import type { Shortcut } from "../proof/hooked_run.ts";
import type { TestReport } from "../runners/test_report.ts";

/** A text file that the job added, changed or deleted. Paths are from the folder that commands run in. */
export interface ChangedFile {
  path: string;
  /** Undefined for a new file. */
  before: string | undefined;
  /** Empty for a deleted file. */
  after: string;
}

/** An item whose proof passes on head and does not on base. On a branch, the suite is the one item. */
export interface ProvenItem {
  id: string;
  claim: string;
  proof: string;
  /** The citations of its fix, such as `price.py:3-9`, with the lines as they were at its green. */
  fix: string[];
  /** What the proof printed on base, with the checks of head. */
  redReport: TestReport;
  /** That red came only from a check that did not load, or the recorded one from a check that did not exist yet. */
  redWasLoadError: boolean;
  /** Its proof is the tests named after it, in a run that it shares with other items. Reports hold only those. */
  isNamed?: boolean;
}

/** All that question 4 needs from the gate. */
export interface Work {
  items: ProvenItem[];
  /** The changed source files, in any language. */
  sources: ChangedFile[];
  /** The changed check files. */
  checks: ChangedFile[];
  /** Every check file of head, changed or not. */
  checkPaths: string[];
  /** Every file of head, and the documents that the items came from. */
  paths: string[];
  documents: readonly string[];
  /** The files of head that hold `text`. */
  search(text: string): Promise<string[]>;
  /** Reads files of head; a missing or binary one is left out. */
  read(paths: string[]): Promise<Map<string, string>>;
  /** Runs an item's proof in the scratch tree, on head with these files replaced, under a short timeout. */
  runWith(
    item: ProvenItem,
    replaced: Map<string, string>,
    shortcut?: Shortcut,
  ): Promise<{ passed: boolean; timedOut?: boolean; report: TestReport; output?(): string }>;
  /** Tells the progress line of more runs of an item's proof, or of fewer. */
  expectRuns(item: ProvenItem, runs: number): void;
  progress(text: string): void;
}
