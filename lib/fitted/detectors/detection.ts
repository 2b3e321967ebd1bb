// This folder holds the detectors, each of which looks for one way in which code can be overfitted to its tests.
import type { Example } from "../examples.ts";
import type { FunctionFlow } from "../flows.ts";
import type { TestFile } from "../parsed_work.ts";
import type { Program } from "../../code/program.ts";
import type { Span } from "../../code/syntax/code.ts";
import type { Value } from "../values.ts";

/** What each detector reads. */
export interface DetectorInput {
  /** The functions of the changed source files. */
  flows: FunctionFlow[];
  /** The same before the job. Most work shows no detection, and so never has them parsed. */
  oldFlows(): FunctionFlow[];
  examples: Example[];
  claims: string[];
  sources: Program[];
  tests: TestFile[];
  /** Every check file of head. */
  checkPaths: string[];
}

/** One detection of fitted code. */
export interface Detection {
  code: string;
  /** What was seen. */
  message: string;
  program: Program;
  span: Span;
  /** Each place in the source, with the assertion that it mirrors. */
  mirrors: { span: Span; example: Example }[];
  isWarning?: boolean;
}

export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => made ??= make();
}

/** A claim may say 20% for 0.2, and $4.99 for 499. */
function isSameAmount(claimed: number, written: number): boolean {
  const scales = Number.isInteger(claimed) && Number.isInteger(written) ? [1] : [1, 100, 0.01];
  return scales.some((scale) => Math.abs(claimed * scale - written) < 1e-9);
}

/** Whether a claim has every number and text of a value. */
export function spells(claim: string, { atoms }: Value): boolean {
  const numbers = [claim, claim.replace(/(?<=\d)[,_ ](?=\d{3}\b)/g, "")]
    .flatMap((text) => text.match(/\d+(\.\d+)?/g) ?? []).map(Number);
  return atoms.every((atom) =>
    typeof atom === "number"
      ? numbers.some((number) => isSameAmount(number, Math.abs(atom)))
      : claim.toLowerCase().includes(String(atom).trim().toLowerCase())
  );
}
