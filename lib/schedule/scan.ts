/** One finding as a single scan saw it, before it is matched with the past. */
export interface Sighting {
  message: string;
  /** From the project root, with forward slashes. */
  path?: string;
  line?: number;
  /** The SARIF `uriBaseId` that its path starts from, unless that is the project root. */
  base?: string;
  /** Its scanner, where one report holds several. */
  tool?: string;
  /** The category of its SARIF run. Findings in different categories are different findings. */
  category?: string;
  rule?: string;
  /** The scanner's own id for it. Findings with different keys are different findings. */
  key?: string;
  /** The scanner's hashes of it, by version. Equal ones mean the same finding; unequal ones settle nothing. */
  fingerprints?: Record<string, string>;
  /** A hash of the text of its line, taken at the scan. */
  lineHash?: string;
  /** A hash of the lines above and below it. */
  contextHash?: string;
  /** The source that the report quotes for it. `tidy` leaves only the hash, since it may be a secret. */
  quote?: string;
  quoteHash?: string;
  /** A short hash of each word of its line, which tells an edit from another line. */
  wordHashes?: string;
  /** The test, item, job or capsule that it is about. It is fixed only by a scan that covers this. */
  subject?: string;
  /** The SARIF run that found it. It is fixed only by a scan that has this among its analyses. */
  analysis?: string;
  /** Why the scanner itself suppresses it. */
  waiver?: string;
  /** How a run of format 1 would describe it, where that differs. */
  inFormat1?: Sighting;
}

/** What becomes of an open finding that a scan does not have. A `spurious` one never was a finding of its own. */
export type Fate = "fixed" | "unchecked" | "spurious";

/** All that one finished scan found. */
export interface Scan {
  sightings: Sighting[];
  /** The subjects that were really examined. */
  covered?: ReadonlySet<string>;
  /** The SARIF runs, by tool and category. */
  analyses?: string[];
  /** The tests that failed, and then passed. */
  retried?: string[];
  /** Whether the report gave some path from the top of the file system. */
  hadAbsolutePaths?: boolean;
  /** For a finding from a run of format 1, whose subject or analysis may be named in another way. */
  fateInFormat1?(old: Sighting): Fate | undefined;
}

/** A path from the top of a file system, on any platform, with forward slashes. */
export function isAbsolutePath(path: string): boolean {
  return /^(?:[A-Za-z]:)?\//.test(path);
}
