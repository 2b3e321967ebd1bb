import { ExpectedError } from "../../errors.ts";

export interface Observation {
  /** Only a `problem` makes `lc doctor` fail. */
  level: "ok" | "note" | "problem";
  message: string;
  hint?: string;
}

/** One thing that `lc doctor` looked at. */
export interface Diagnosis extends Observation {
  subject: string;
}

/** A file that cannot be read is one more problem, and no reason to look no further. */
export function examine(subject: string, look: () => Observation[]): Diagnosis[] {
  try {
    return look().map((found) => ({ subject, ...found }));
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    return [{ subject, level: "problem", message: error.message, hint: error.hint }];
  }
}
