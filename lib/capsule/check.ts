import type { CheckedPage } from "./page.ts";
import type { Piece } from "./piece.ts";

/** Text that makes a check hold. */
export interface Support {
  piece: Piece;
  line: number;
  text: string;
}

export interface Breach {
  message: string;
  line?: number;
  /** The pinned wording, and what stands in its place now. */
  was?: string;
  now?: string;
  /** The keys of the check that `--accept` would set. */
  repin?: Record<string, string | undefined>;
}

/** A breach is explained only on request: the self-proof breaks each check many times, and never asks how. */
export type CheckOutcome = { support: Support[] } | { explain(): Breach };

export function broken(breach: Breach): CheckOutcome {
  return { explain: () => breach };
}

/** A way to break a check on purpose. Without a page, the file is gone. */
export interface CheckMutant {
  /** Completes "still holds when …". */
  name: string;
  page?: CheckedPage;
}

/** A sentence or a command that a check could be pointed at. */
export interface PinnableText {
  line: number;
  text: string;
  repin(): NonNullable<Breach["repin"]>;
}

export interface CapsuleCheck {
  judge(page: CheckedPage): CheckOutcome | Promise<CheckOutcome>;
  /** The mutants that it has to kill, given the page that it holds on. */
  mutants(page: CheckedPage): CheckMutant[] | Promise<CheckMutant[]>;
  /** For a check that pins text, all the live text of its kind. */
  pinsIn?(page: CheckedPage): PinnableText[];
}
