const MB = 1024 * 1024;

/** Unless noted, input past one of these is refused at once, with exit 2. */
export const LIMITS = {
  markdownBytes: 16 * MB,
  recordFileBytes: 256 * MB,
  recordBytes: MB,
  nesting: 100,
  /** How long one pattern of the user's may search one text. */
  regexMs: 2000,
  /** How much of a command's output is read; the log on disk has all of it. */
  outputBytes: 16 * MB,
  /** A longer source file is not searched for overfitted code, and is reported as not examined. */
  examinedBytes: MB,
  /** Pairs of items of which one needs the other. Each item lists its own, so they grow faster than the plan. */
  dependencies: 1_000_000,
  /** How many files one challenge may bring, each of at most `examinedBytes`. */
  challengeFiles: 20,
} as const;

export const DEFAULT_TIMEOUT_SECONDS = 30 * 60;
export const DEFAULT_REVIEW_SECONDS = 15 * 60;

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
