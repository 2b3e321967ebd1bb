import type { Example } from "../examples.ts";
import type { Routine } from "../outcomes.ts";
import type { Program } from "../program.ts";
import type { Span } from "../syntax/code.ts";
import type { Value } from "../values.ts";

/** What the signs of fitted code are looked for in. */
export interface Evidence {
  /** Those of the changed source files, today and before the job. */
  routines: Routine[];
  oldRoutines: Routine[];
  examples: Example[];
  claims: string[];
}

/** One sign of fitted code. */
export interface Sign {
  code: string;
  /** What was seen. */
  message: string;
  program: Program;
  span: Span;
  /** Each place in the source, with the assertion that it mirrors. */
  mirrors: { span: Span; example: Example }[];
}

/** Whether a claim has every number and text of a value. */
export function spells(claim: string, { atoms }: Value): boolean {
  const numbers = [claim, claim.replace(/(?<=\d)[,_ ](?=\d{3}\b)/g, "")]
    .flatMap((text) => text.match(/\d+(\.\d+)?/g) ?? []).map(Number);
  return atoms.every((atom) =>
    typeof atom === "number"
      ? numbers.includes(Math.abs(atom))
      : claim.toLowerCase().includes(String(atom).trim().toLowerCase())
  );
}
