/** One finding as a single scan saw it, before it is matched with the past. */
export interface Sighting {
  message: string;
  /** From the project root, with forward slashes. */
  path?: string;
  line?: number;
  /** Its scanner, where one report holds several. */
  tool?: string;
  rule?: string;
  /** The scanner's own id for it. Findings with different keys are different findings. */
  key?: string;
  /** The scanner's hashes of it, by version. Equal ones mean the same finding; unequal ones settle nothing. */
  fingerprints?: Record<string, string>;
  /** A hash of the text of its line, taken at the scan. */
  lineHash?: string;
  /** The test, item, job or capsule that it is about. It is fixed only by a scan that covers this. */
  subject?: string;
  /** Why the scanner itself suppresses it. */
  waiver?: string;
}

/** All that one finished scan found. */
export interface Scan {
  sightings: Sighting[];
  /** The subjects that were really examined. */
  covered?: ReadonlySet<string>;
}
